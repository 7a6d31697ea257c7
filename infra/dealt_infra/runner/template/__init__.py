"""template.yaml, read as CloudFormation would deploy it."""
