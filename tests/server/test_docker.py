"""No Docker engine is needed: these check what the compose file says."""

from pathlib import Path

import yaml

from chartgraph.server.browser import privacy_policy
from chartgraph.server.config import PRIVACY_SETTINGS
from chartgraph.server.jars import NEO4J_VERSION

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text(encoding="utf-8"))
NEO4J = COMPOSE["services"]["neo4j"]


def variable(setting):
    return "NEO4J_" + setting.replace("_", "__").replace(".", "_")


def test_it_is_as_private_as_the_managed_server():
    policy = {
        "dbms.security.http_static_content_security_policy_header": privacy_policy(7687, 7474)
    }
    for setting, value in (PRIVACY_SETTINGS | policy).items():
        assert NEO4J["environment"][variable(setting)] == value
    assert [port.split(":")[0] for port in NEO4J["ports"]] == ["127.0.0.1"] * 2
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${CHARTGRAPH_PASSWORD:?")
    (network,) = COMPOSE["services"]["chartgraph"]["networks"]
    assert COMPOSE["networks"][network]["internal"]


def test_it_runs_the_managed_version_with_its_log_rules():
    assert NEO4J["image"] == f"neo4j:{NEO4J_VERSION}-community"
    mounted = dict(reversed(volume.split(":")[:2]) for volume in NEO4J["volumes"])
    rules = mounted[NEO4J["environment"][variable("server.logs.user.config")]]
    assert (DOCKER / rules).is_file()
    assert mounted["/data"] in COMPOSE["volumes"]
