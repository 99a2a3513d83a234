"""Random inputs that are made from the schema alone, at the size asked for."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.core.input import Input
from judge.core.rng import Rng
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import Outline
from judge.search.schedule import SizeStep
from judge.search.sources.base import ROUND_BYTES, SECONDS_TO_MAKE, InputRequest, InputSource

_SIZE_OF_A_FILE = 150
_TRIES_FOR_A_NEW_ONE = 4
"""Where there are few small inputs, these are otherwise mostly repeats."""
_PATIENCE_WHILE_GROWING, _PATIENCE_AT_THE_BOUNDS = 1.0, 3.0


@dataclass(frozen=True)
class SchemaInputs(InputSource):
    outline: Outline | None
    constants: tuple[int, ...] = ()
    """The programs' own, which are tried as values and as sizes."""

    def most_cases(self, request: InputRequest) -> int:
        step = request.step
        return step.inputs * (step.wanted.cases or request.rules.schema.framing.most_to_generate)

    def patience(self, step: SizeStep) -> float:
        return _PATIENCE_AT_THE_BOUNDS if step.wanted.size is None else _PATIENCE_WHILE_GROWING

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        schema, step = request.rules.schema, request.step
        layout, module = schema.framing, load_schema(schema)
        assert module
        rng = Rng("shaped", request.seed, request.number)
        wanted = step.wanted if step.is_preview else replace(step.wanted, constants=self.constants)
        # A brute force must get through the whole file.
        room = min(layout.most_to_generate, max(2, _SIZE_OF_A_FILE // (1 + (wanted.size or 0))))
        with_cases = functools.cache(lambda count: replace(wanted, cases=count))
        made, cases_left, bytes_left = list[Input](), request.most_cases, ROUND_BYTES
        texts = set[str]()
        with module.sampling(SECONDS_TO_MAKE) as sampler:
            while len(made) < step.inputs and (not made or min(cases_left, bytes_left) > 0):
                count = request.cases_per_input or wanted.cases
                if count is None:
                    count = rng.choice((1, rng.randint(1, room), room)) if room > 1 else 1
                count = max(1, layout.min_cases, min(count, layout.max_cases, cases_left))
                for _ in range(_TRIES_FOR_A_NEW_ONE):
                    file = sampler.file(layout, rng, with_cases(count))
                    if file.text not in texts:
                        break
                texts.add(file.text)
                made.append(request.made(file))
                cases_left, bytes_left = cases_left - len(file.case_lengths), bytes_left - len(file.text)
        return iter(made)
