from dealt_infra.cli import main

raise SystemExit(main())
