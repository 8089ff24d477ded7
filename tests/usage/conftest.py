from tests.erasure.conftest import holding as holding
from tests.erasure.conftest import home as home
from tests.erasure.conftest import stores as stores
from tests.support.commands import run as run
