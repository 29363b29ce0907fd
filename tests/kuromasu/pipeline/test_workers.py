import os
import time
from contextlib import closing
from functools import partial

import anyio
import psutil
import pytest

from kuromasu import KuromasuError
from kuromasu.pipeline.workers import Workers


def test_a_call_that_overruns_crashes_or_fails_costs_only_itself():
    async def calls():
        with closing(Workers(1)) as workers:
            first = await workers.call(os.getpid)
            with pytest.raises(TimeoutError):
                await workers.call(partial(time.sleep, 100), 0.05)
            assert not psutil.pid_exists(first)
            with pytest.raises(KuromasuError, match="died"):
                await workers.call(partial(os._exit, 1))
            with pytest.raises(KuromasuError, match="ZeroDivisionError"):
                await workers.call(partial(divmod, 1, 0))
            assert await workers.call(partial(divmod, 7, 2)) == (3, 1)

    anyio.run(calls)
