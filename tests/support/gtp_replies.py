import io

from polyblok import gtp


def replies(*commands, bot="random", rules="duo", seed=0):
    script = b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in commands)
    gtp.serve(bot, rules, seed=seed, stdin=io.BytesIO(script), stdout=(out := io.BytesIO()))
    *answers, rest = out.getvalue().decode().split("\n\n")
    assert rest == ""
    return [answer.rstrip() for answer in answers]
