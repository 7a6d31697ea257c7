import pytest

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.template import blueprint, source
from dealt_infra.runner.template.resolver import Resolver

SMALL = {
    "Parameters": {"Size": {"Type": "Number", "Default": 3}},
    "Conditions": {"Big": {"Fn::Equals": [{"Ref": "Size"}, 9]}},
    "Resources": {"Queue": {"Type": "AWS::SQS::Queue"}},
}


@pytest.mark.parametrize(
    ("node", "value"),
    [
        ({"Fn::Sub": "${Size} ${AWS::Region} ${!StoredMatch}"}, "3 us-east-1 ${StoredMatch}"),
        ({"Fn::Sub": ["${a}", {"a": {"Fn::GetAtt": "Queue.QueueName"}}]}, "dealt-local-Queue"),
        ({"Fn::Select": [1, {"Fn::Split": [",", "a,b"]}]}, "b"),
        ({"Fn::Join": ["-", ["a", {"Ref": "Size"}]]}, "a-3"),
        ([1, {"Fn::If": ["Big", 2, {"Ref": "AWS::NoValue"}]}], [1]),
        ({"a": {"Ref": "AWS::NoValue"}, "b": 1}, {"b": 1}),
        ({"Fn::Or": [{"Condition": "Big"}, {"Fn::Not": [{"Condition": "Big"}]}]}, True),
    ],
)
def test_intrinsics_resolve_as_in_cloudformation(node, value):
    assert Resolver(SMALL, {}).value(node) == value


@pytest.mark.parametrize("node", [{"Fn::ImportValue": "x"}, {"Ref": "Nothing"}])
def test_what_cannot_be_resolved_is_never_guessed(node):
    with pytest.raises(RunnerError, match=r"ImportValue|Nothing"):
        Resolver(SMALL, {}).value(node)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"Colour": "red"}, "no parameter Colour"),
        ({"Architecture": "z80"}, "be one of arm64, x86_64"),
        ({"SenderAddress": "nobody"}, "SenderAddress must match"),
        ({"RequestsPerSecond": "many"}, "be a number"),
        ({"RequestsPerSecond": "9"}, "at least 10"),
        ({"DomainName": "dealt.example"}, "needs CertificateArn"),
    ],
)
def test_a_bad_parameter_is_refused_with_its_cause(parameters, cause):
    with pytest.raises(RunnerError, match=cause):
        blueprint.load(parameters)


def test_a_resource_exists_only_if_its_condition_holds():
    assert not blueprint.load().all("AWS::CloudWatch::Dashboard")
    assert blueprint.load({"WithDashboard": "true"}).all("AWS::CloudWatch::Dashboard")


def test_the_template_is_the_only_list_of_routes(make_stack, tmp_path):
    edited = tmp_path / "template.yaml"
    edited.write_text(source.find().read_text().replace('"/docs"', '"/manual"'))
    routes = make_stack(template=edited).blueprint.http_routes
    assert "GET /docs" not in routes
    assert routes["GET /manual"].logical == "DocsFunction"


def test_a_template_that_sam_refuses_is_told_in_sams_words(tmp_path):
    edited = tmp_path / "template.yaml"
    edited.write_text(source.find().read_text().replace("CodeUri:", "CodeUrl:", 1))
    with pytest.raises(RunnerError, match=r"SAM refuses.*CodeUrl"):
        blueprint.load(path=edited)


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "Cannot read"), ("a: [", "not YAML"), ("hello", "no Resources")]
)
def test_a_file_that_is_no_template_is_told_so(tmp_path, text, cause):
    if text:
        (tmp_path / "other.yaml").write_text(text)
    with pytest.raises(RunnerError, match=cause):
        blueprint.load(path=tmp_path / "other.yaml")
