from typing import Self, final

@final
class ThreadPool:
    def __new__(cls, threads: int) -> Self: ...
