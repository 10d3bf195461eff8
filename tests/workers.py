"""One worker process for many tests, since starting one and loading the engine takes a second."""

from bot.advising import advice
from bot.core.worker import Worker
from bot.solver import Lexicon
from bot.solver.engine import prepare


def load_what_searches_need():
    prepare(Lexicon.standard())


def forget_earlier_searches():
    advice._advised.clear()


class SharingWorker(Worker):
    """A worker that leaves its process for the next bot, unless it is closed during a job."""

    spare = None
    is_busy = False

    @classmethod
    async def start_spare(cls):
        """Have a process ready, since a busy machine can't start one within an action's timeout."""
        if not (cls.spare and cls.spare.is_alive()):
            cls.spare, worker = None, cls()
            await worker.run(load_what_searches_need)
            worker.close()

    async def run(self, job, charge=None, *, seconds=None):
        self.is_busy = True
        try:
            return await super().run(job, charge, seconds=seconds)
        finally:
            self.is_busy = False

    async def _living_process(self):
        if self._process is None and SharingWorker.spare and SharingWorker.spare.is_alive():
            self._process, SharingWorker.spare = SharingWorker.spare, None
            await self._process.run(forget_earlier_searches)
        return await super()._living_process()

    def close(self):
        if self._process and not self.is_busy and SharingWorker.spare is None:
            SharingWorker.spare, self._process = self._process, None
        super().close()
