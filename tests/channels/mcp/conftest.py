from tests.support.commands import run as run
