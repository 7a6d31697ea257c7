"""The local runner: template.yaml and the real handlers, in one process and without AWS."""
