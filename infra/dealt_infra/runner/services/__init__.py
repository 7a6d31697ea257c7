"""Stand-ins for the AWS services that the template uses, each as strict as the real one."""
