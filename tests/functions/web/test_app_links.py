APPLE = "/.well-known/apple-app-site-association"
ANDROID = "/.well-known/assetlinks.json"


def test_the_operators_apps_open_both_kinds_of_invite(make_stack):
    stack = make_stack(
        parameters={
            "AppleAppIds": "TEAM123456.com.example.dealt, TEAM123456.com.example.beta",
            "AndroidPackage": "com.example.dealt",
            "AndroidFingerprints": "ab:01,CD:02",
        }
    )
    apple, android = stack.request("GET", APPLE), stack.request("GET", ANDROID)
    assert apple.headers["Content-Type"] == android.headers["Content-Type"] == "application/json"
    assert apple.json["applinks"]["details"] == [
        {
            "appIDs": ["TEAM123456.com.example.dealt", "TEAM123456.com.example.beta"],
            "components": [{"/": "/j/*"}, {"/": "/m/*"}, {"/": "/table/*"}],
        }
    ]
    assert apple.json["webcredentials"]["apps"] == apple.json["applinks"]["details"][0]["appIDs"]
    assert android.json == [
        {
            "relation": [
                "delegate_permission/common.handle_all_urls",
                "delegate_permission/common.get_login_creds",
            ],
            "target": {
                "namespace": "android_app",
                "package_name": "com.example.dealt",
                "sha256_cert_fingerprints": ["AB:01", "CD:02"],
            },
        }
    ]


def test_with_no_app_the_files_are_valid_and_name_none(stack):
    assert stack.request("GET", APPLE).json == {
        "applinks": {"details": []},
        "webcredentials": {"apps": []},
    }
    assert stack.request("GET", ANDROID).json == []
