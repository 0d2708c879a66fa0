from typing import final

@final
class Array: ...
