"""Hands the kernel and the expert's search, which are plain Python, to Numba.

Every call into Numba's internals stands here, and its version is bounded for their sake.
"""

import hashlib
import inspect
import threading
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.core import cgutils, event
from numba.extending import intrinsic, overload, register_jitable

from gamecore.skies.bots import inputs, lookahead, network, prospects, search
from gamecore.skies.bots.kernel import base, layout, moves, primitives, sky
from gamecore.skies.bots.network import DEEP, HIDDEN, Mind

Function = TypeVar("Function", bound=Callable[..., object])
Records: TypeAlias = Any
"""A NumPy array as compiled code sees it: a record's fields are attributes, which no type says."""
Intrinsic = tuple[object, Callable[..., object]]
"""A signature, and the function that writes its machine instructions."""

# Nothing here allocates, so Numba's reference counting can go: it would double the time.
OPTIONS = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
PLAIN_PYTHON = (layout, base, sky, moves, prospects, inputs, search, lookahead)
# Numba's cache notices a change only in the file of the function that it was asked to compile.
_FILES = {Path(inspect.getfile(module)) for module in (*PLAIN_PYTHON, network)}
_FILES |= {*Path(__file__).parent.glob("*.py")}


def jitable(function: Function) -> Function:
    return cast(Function, register_jitable(**OPTIONS)(function))


def exact(function: Function) -> Function:
    """As `jitable`, but sums round as they do in Python."""
    return cast(Function, register_jitable(**OPTIONS | {"fastmath": False})(function))


def entry_point(function: Callable[..., None], *also: ModuleType) -> Callable[..., None]:
    """Compile a jitable function on first use, and keep the result on disk.

    It is compiled again when the kernel changes, or its own module, or one of `also`.
    """
    files = _FILES | {
        Path(file) for file in (inspect.getfile(function), *map(inspect.getfile, also))
    }
    sources = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(files)))).hexdigest()

    def run(*arrays: Records) -> None:
        if sources:  # what a closure holds is part of the cache's key
            function(*arrays)

    run.__name__ = run.__qualname__ = f"run_{function.__name__}"  # a cache file each
    return cast(Callable[..., None], njit(cache=True, nogil=True)(run))


class _NotCachedError(Exception):
    pass


class _StopCompiling(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.thread = threading.get_ident()

    def on_start(self, happening: event.Event) -> None:
        if threading.get_ident() == self.thread:
            raise _NotCachedError

    def on_end(self, happening: event.Event) -> None:
        pass


def runs_without_compiling(work: Callable[[], None]) -> bool:
    """Do the work, unless that means compiling something."""
    try:
        with event.install_listener("numba:compile", _StopCompiling()):
            work()
    except _NotCachedError:
        return False
    return True


def records(items: Sequence[Any]) -> Records:
    """Instances of one dataclass as a NumPy record array, which compiled code reads alike."""
    names = [field.name for field in fields(items[0])]
    samples = {name: np.asarray(getattr(items[0], name)) for name in names}
    # Compiled code takes integers to have 64 bits. On Windows, NumPy 1 would give them 32.
    kinds = {name: np.int64 if a.dtype.kind == "i" else a.dtype for name, a in samples.items()}
    dtype = np.dtype([(name, kinds[name], a.shape) for name, a in samples.items()], align=True)
    # Starting on a cache line keeps the network's rows from straddling two.
    raw = np.zeros(len(items) * dtype.itemsize + 64, np.uint8)
    array = raw[-raw.ctypes.data % 64 :][: len(items) * dtype.itemsize].view(dtype)
    for name in names:
        array[name] = [getattr(item, name) for item in items]
    return array


def _lowest(typing: object, bits: types.Type) -> Intrinsic:
    def build(_: object, builder: ir.IRBuilder, __: object, args: Sequence[ir.Value]) -> ir.Value:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), build


def _count(typing: object, bits: types.Type) -> Intrinsic:
    def build(_: object, builder: ir.IRBuilder, __: object, args: Sequence[ir.Value]) -> ir.Value:
        return builder.ctpop(args[0])

    return types.int64(types.int64), build


def _copy(typing: object, source: types.Record, target: types.Record) -> Intrinsic:
    def build(_: object, builder: ir.IRBuilder, __: object, args: Sequence[ir.Value]) -> None:
        cgutils.raw_memcpy(builder, args[1], args[0], cgutils.intp_t(source.size), 1)

    return types.void(source, target), build


def _forward(typing: object, mind: types.Record, n: types.Type, stage: types.Type) -> Intrinsic:
    """Fill `mind.units`, before they are clipped at 0, with the sums kept in vector registers.

    `benchmarks/skies_llvm.py` measures what this buys over a plain loop.
    """
    lanes, index, single = 64, cgutils.intp_t, ir.FloatType()
    wide, deep = ir.VectorType(single, lanes), ir.VectorType(single, DEEP)

    def build(_: object, builder: ir.IRBuilder, __: object, args: Sequence[ir.Value]) -> None:
        def at(name: str, kind: ir.Type, offset: ir.Value) -> ir.Value:
            """A pointer to a `kind`, this many items into an array of the mind."""
            item = index if name == "on" else single
            start = cgutils.get_record_member(builder, args[0], mind.offset(name), item)
            return builder.bitcast(builder.gep(start, [offset]), kind.as_pointer())

        def load(name: str, kind: ir.Type, offset: ir.Value) -> ir.Value:
            return builder.load(at(name, kind, offset), align=4)

        def add(total: ir.Value, term: ir.Value) -> None:
            builder.store(builder.fadd(builder.load(total), term, flags=["fast"]), total)

        bias = load("bias", deep, builder.mul(args[2], index(DEEP)))
        deep_sum = cgutils.alloca_once_value(builder, bias)
        for start in map(index, range(0, HIDDEN, lanes)):
            total = cgutils.alloca_once_value(builder, ir.Constant(wide, None))
            with cgutils.for_range(builder, args[1]) as loop:
                row = builder.mul(load("on", index, loop.index), index(HIDDEN))
                add(total, load("first", wide, builder.add(row, start)))
            builder.store(builder.load(total), at("units", wide, start), align=4)

            # Most units are off, so the second layer visits only the others.
            firing = builder.fcmp_ordered(">", builder.load(total), ir.Constant(wide, None))
            rest = cgutils.alloca_once_value(builder, builder.bitcast(firing, index))
            with cgutils.for_range(builder, builder.ctpop(builder.load(rest))):
                bits = builder.load(rest)
                builder.store(builder.and_(bits, builder.sub(bits, index(1))), rest)
                unit = builder.add(start, builder.cttz(bits, cgutils.true_bit))
                empty, lane_0 = ir.Constant(deep, None), ir.VectorType(ir.IntType(32), DEEP)(None)
                output = builder.insert_element(empty, load("units", single, unit), index(0))
                output = builder.shuffle_vector(output, empty, lane_0)
                row = builder.add(builder.mul(args[2], index(HIDDEN)), unit)
                weights = load("second", deep, builder.mul(row, index(DEEP)))
                add(deep_sum, builder.fmul(output, weights, flags=["fast"]))
        builder.store(builder.load(deep_sum), at("units", deep, index(HIDDEN)), align=4)

    return types.void(mind, types.int64, types.int64), build


lowest, count, copy, forward = map(intrinsic, (_lowest, _count, _copy, _forward))


def evaluate(mind: Mind, n: int, stage: int) -> float:
    forward(mind, n, stage)
    total = zero = np.float32(0)
    for unit in range(HIDDEN + DEEP):
        output = mind.units[unit]
        total += (output if output > zero else zero) * mind.last[stage, unit]
    return float(total)


def replace(original: Callable[..., object], compiled: Callable[..., object]) -> None:
    overload(original, jit_options=OPTIONS, strict=False)(lambda *args: compiled)


replace(primitives.lowest, lambda bits: lowest(bits))
replace(primitives.count, lambda bits: count(bits))
replace(primitives.copy, lambda source, target: copy(source, target))
replace(network.evaluate, evaluate)
for module in PLAIN_PYTHON:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            jitable(function)
