"""The run-time support of a Python coverage build. instrument.py puts it ahead of the program."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _twinjudge_start(edge_count: int) -> tuple[object, ...]:
    """Discards stdout, and arranges for the record of observations.rs to be written at exit.

    Returns the values of the names in `HOOK_NAMES` of instrument.py.
    """
    # The program shares this module's globals, and may rebind the names of built-ins.
    import _operator
    import atexit
    import os
    from builtins import (  # noqa: UP029
        abs,
        bytes,
        enumerate,
        int,
        len,
        min,
        ord,
        str,
        tuple,
        type,
        zip,
    )

    max_sites, other_pair_count, max_string_prefix, max_tuple_prefix = 512, 3, 64, 8
    operand_limit = 1 << 127
    hit_counts = [0] * edge_count
    # For each site: the smallest non-zero distance, its pair, an equal pair, and other pairs.
    sites: dict[int, list[Any]] = {}
    record_descriptor = os.dup(1)
    null_descriptor = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null_descriptor, 1)
    os.close(null_descriptor)

    def count_edge(edge: int) -> None:
        hit_counts[edge] += 1

    def record_pair(site: int, left: int, right: int) -> None:
        state = sites.get(site)
        if state is None:
            if len(sites) >= max_sites:
                return
            state = sites[site] = [2 * operand_limit, None, None]
        if left == right:
            state[2] = state[2] or (left, right)
            return
        distance = abs(left - right)
        if distance < state[0]:
            state[0], state[1] = distance, (left, right)
        if len(state) < 3 + other_pair_count and (left, right) not in state[3:]:
            state.append((left, right))

    def compare(site: int, operation: Callable[[Any, Any], object], left: Any, right: Any) -> object:
        operand_type = type(left)
        if operand_type is type(right):
            if operand_type is int:
                record_pair(site, left, right)
            elif (operand_type is str or operand_type is bytes) and left and right:
                for left_item, right_item in zip(left[:max_string_prefix], right):
                    if left_item != right_item:
                        break
                if operand_type is str:
                    left_item, right_item = ord(left_item), ord(right_item)
                record_pair(site, left_item, right_item)
            elif operand_type is tuple:
                for index, (left_item, right_item) in enumerate(zip(left[:max_tuple_prefix], right)):
                    if type(left_item) is not int or type(right_item) is not int:
                        break
                    record_pair(site | index << 24, left_item, right_item)
                    if left_item != right_item:
                        break
        return operation(left, right)

    def get_subject(subject: object, _case_value: object) -> object:
        return subject

    def write_record(exit_code: int = 0) -> int:
        def encode(value: int) -> bytes:
            return min(value, 0xFFFFFFFF).to_bytes(4, "little")

        edges = [encode(edge) + encode(count) for edge, count in enumerate(hit_counts) if count]
        comparisons = [
            encode(site) + b"".join([value.to_bytes(16, "little", signed=True) for value in pair])
            for site, state in sites.items()
            for pair in {pair: None for pair in state[1:]}
            if pair and abs(pair[0]) < operand_limit > abs(pair[1])
        ]
        record = b"".join([b"TJOB", encode(len(edges)), encode(len(comparisons)), *edges, *comparisons])
        while record:
            record = record[os.write(record_descriptor, record) :]
        os.close(record_descriptor)
        return exit_code

    atexit.register(write_record)
    return hit_counts, count_edge, compare, _operator, get_subject, write_record
