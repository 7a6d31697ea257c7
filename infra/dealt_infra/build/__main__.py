from dealt_infra.build.command import main

raise SystemExit(main())
