"""Random inputs that are made from the schema alone, at the size asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.core.input import Input
from judge.core.rng import Rng
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import Outline
from judge.search.schedule import SizeStep
from judge.search.sources.base import ROUND_BYTES, InputRequest, InputSource

_SIZE_OF_A_FILE = 150
_SECONDS_TO_MAKE = 3.0
_PATIENCE_WHILE_GROWING, _PATIENCE_AT_THE_BOUNDS = 1.0, 3.0


@dataclass(frozen=True)
class SchemaInputs(InputSource):
    outline: Outline | None

    def most_cases(self, request: InputRequest) -> int:
        step = request.step
        return step.inputs * (step.wanted.cases or request.rules.schema.framing.most_to_generate)

    def patience(self, step: SizeStep) -> float:
        return _PATIENCE_AT_THE_BOUNDS if step.wanted.size is None else _PATIENCE_WHILE_GROWING

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        schema, wanted = request.rules.schema, request.step.wanted
        layout, module = schema.framing, load_schema(schema)
        assert module
        rng, cases_left, bytes_left = (
            Rng("shaped", request.seed, request.number),
            request.most_cases,
            ROUND_BYTES,
        )
        for _ in range(request.step.inputs):
            count = request.cases_per_input or wanted.cases
            if count is None:  # A brute force must get through the whole file.
                room = min(layout.most_to_generate, max(2, _SIZE_OF_A_FILE // (1 + (wanted.size or 0))))
                count = rng.choice((1, rng.randint(1, room), room))
            count = max(1, layout.min_cases, min(count, layout.max_cases, cases_left))
            cases = module.generate(layout, rng, replace(wanted, cases=count), _SECONDS_TO_MAKE)
            text = framing.join(cases, layout)
            yield request.input(text, cases, schema.basis)
            cases_left, bytes_left = cases_left - len(cases), bytes_left - len(text)
            if cases_left <= 0 or bytes_left <= 0:
                return
