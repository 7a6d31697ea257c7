"""An operator's settings. One set serves several tests, since each set is transformed anew."""

OWN_SETTINGS = {
    "DomainName": "dealt.example.org",
    "CertificateArn": "arn:aws:acm:us-east-1:123456789012:certificate/1",
    "WebPushHosts": "push.example.org,127.0.0.1:8443",
    "TermsVersion": "2",
    "OldestAppVersion": "1.4.0",
}
