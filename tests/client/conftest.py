from tests.support.commands import run as run
from tests.support.servers import start_server as start_server
