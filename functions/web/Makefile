# `sam build` runs this in clients/, since the function serves files from outside its own folder.
PACKAGE = $(ARTIFACTS_DIR)/dealt_web

build-WebFunction:
	cp -R ../functions/web/dealt_web "$(ARTIFACTS_DIR)"
	mkdir -p "$(PACKAGE)/clients/sdk"
	cp -R web "$(PACKAGE)/clients"
	cp -R sdk/src "$(PACKAGE)/clients/sdk"
