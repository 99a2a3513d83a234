"""Carries an interactive dialogue between two programs, and keeps its transcript."""

import os

_TRANSCRIPT_HEAD, _TRANSCRIPT_TAIL = 150, 50


class Relay:
    """One direction. It never blocks the writer, so two programs that both write cannot deadlock."""

    def __init__(self) -> None:
        self.far_end, self.pipe = os.pipe()
        os.set_blocking(self.pipe, False)
        self.pending = bytearray()
        self.is_open = True

    def push(self, data: bytes = b"") -> None:
        if not self.is_open:
            return
        self.pending += data
        try:
            del self.pending[: os.write(self.pipe, self.pending)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self.pending.clear()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            os.close(self.pipe)


class Transcript:
    """The first and last exchanges: '>' marks the candidate's lines and '<' the interactor's."""

    def __init__(self) -> None:
        self._pieces: list[tuple[bytes, bytes]] = []
        self._dropped = False

    def add(self, mark: bytes, data: bytes) -> None:
        if self._pieces and self._pieces[-1][0] == mark:
            data = self._pieces.pop()[1] + data
        self._pieces.append((mark, data if len(data) <= 2000 else data[:1990] + b"[...]\n"))
        if len(self._pieces) > _TRANSCRIPT_HEAD + _TRANSCRIPT_TAIL:
            del self._pieces[_TRANSCRIPT_HEAD]
            self._dropped = True

    def render(self) -> bytes:
        lines = []
        for index, (mark, data) in enumerate(self._pieces):
            if self._dropped and index == _TRANSCRIPT_HEAD:
                lines.append(b"[...]")
            lines += [mark + b" " + line for line in data.splitlines()]
        text = b"\n".join(lines)
        return text if len(text) <= 12_000 else text[:8000] + b"\n[...]\n" + text[-4000:]
