#!/usr/bin/env python3
"""Prints the cost rows of a target file, as LLVM's cost model reports them for small probes.

    measure_costs.py opt-22 -mtriple=x86_64-linux-gnu -mcpu=haswell >> haswell.target

The arguments are the command that runs opt. With --scalar before them, vectors are not probed.
"""

import re
import subprocess
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

BITS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "i128": 128, "f32": 32, "f64": 64, "f80": 80,
        "f128": 128, "ptr": 64}
SPELLING = {"f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128"}
LIBRARY = ("abs labs llabs ffs ffsl " + " ".join(
    name + suffix for suffix in ("", "f", "l") for name in
    "acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fmax fmin log pow round sin sinh "
    "sqrt tan tanh trunc".split())).split()


class Type(NamedTuple):
    element: str
    lanes: int = 0

    @property
    def name(self) -> str:
        return f"v{self.lanes}{self.element}" if self.lanes else self.element

    def __str__(self) -> str:
        scalar = SPELLING.get(self.element, self.element)
        return f"<{self.lanes} x {scalar}>" if self.lanes else scalar

    def of(self, element: str) -> "Type":
        return Type(element, self.lanes)

    def splat(self, value: object) -> str:
        return f"splat ({Type(self.element)} {value})" if self.lanes else str(value)

    def constant(self, values: list[object]) -> str:
        return "<" + ", ".join(f"{Type(self.element)} {value}" for value in values) + ">"


class Probe(NamedTuple):
    """Code whose line marked `!probe` is measured. %a, %b and %c have the type `operand`."""
    operation: str
    types: str
    operand: Type
    code: str


def types(elements: str, vectors: bool, scalars: bool = True) -> list[Type]:
    names = elements.split()
    wide = [Type(e, n) for e in names for n in (2, 4, 8, 16, 32)
            if vectors and BITS[e] <= 64 and BITS[e] * n <= 512]
    return [Type(e) for e in names if scalars] + wide


INTEGERS, FLOATS = "i8 i16 i32 i64 i128", "f32 f64"


def plain(operation: str, t: Type, code: str) -> Probe:
    return Probe(operation, t.name, t, code)


def arithmetic(vectors: bool) -> Iterator[Probe]:
    for op in "add sub mul and or xor shl lshr ashr udiv sdiv urem srem".split():
        for t in types("i1 " + INTEGERS, vectors):
            forms = {"": "%b"}
            if t.element != "i1":
                forms |= {"/constant": t.splat(7), "/power-of-two": t.splat(4)}
                forms |= {"/constants": t.constant([3 + n % 4 for n in range(t.lanes)])} if t.lanes else {}
            for form, right in forms.items():
                yield plain(op + form, t, f"%r = {op} {t} %a, {right} !probe")
    for t in types(FLOATS + " f128", vectors):
        for op in "fadd fsub fmul fdiv frem".split():
            yield plain(op, t, f"%r = {op} {t} %a, %b !probe")
        yield plain("fneg", t, f"%r = fneg {t} %a !probe")


def comparisons(vectors: bool) -> Iterator[Probe]:
    for t in types("i1 " + INTEGERS + " ptr", vectors):
        for form, predicate in {"": "sgt", "/eq": "eq", "/ne": "ne", "/or-equal": "sge", "/unsigned": "ugt",
                                "/unsigned-or-equal": "uge"}.items():
            yield plain("icmp" + form, t, f"%r = icmp {predicate} {t} %a, %b !probe")
        if not t.lanes and t.element != "ptr":
            yield plain("icmp/bit-test", t, f"%m = and {t} %a, %b\n%r = icmp eq {t} %m, 0 !probe")
    for t in types(FLOATS + " f128", vectors):
        yield plain("fcmp", t, f"%r = fcmp olt {t} %a, %b !probe")
    for t in types(f"i1 {INTEGERS} {FLOATS} ptr", vectors):
        yield plain("select", t, f"%m = freeze {t.of('i1')} poison\n%r = select {t.of('i1')} %m, {t} %a, {t} %b !probe")


def casts(vectors: bool) -> Iterator[Probe]:
    every = [t for t in types(f"i1 {INTEGERS} {FLOATS}", vectors) if t.lanes <= 16]
    for source in every:
        for result in (t for t in every if t.lanes == source.lanes and t != source):
            grows = BITS[result.element] > BITS[source.element]
            ops = {"ii": ["zext", "sext"] if grows else ["trunc"], "if": ["uitofp", "sitofp"],
                   "fi": ["fptoui", "fptosi"], "ff": ["fpext" if grows else "fptrunc"]}
            kinds = source.element[0] + result.element[0]
            if kinds != "ii" and {"i1", "i128"} & {source.element, result.element}:
                continue
            pair = f"{source.name}>{result.name}"
            for op in ops[kinds]:
                use = f"%u = freeze {result} %r"  # A cast without a user may count as free.
                yield Probe(op, pair, source, f"%r = {op} {source} %a to {result} !probe\n{use}")
                if op.endswith(("ext", "itofp")):
                    yield Probe(op + "/of-load", pair, source,
                                f"%l = load {source}, ptr %p\n%r = {op} {source} %l to {result} !probe\n{use}")
                if op in ("zext", "sext") and not source.lanes:
                    yield Probe(op + "/into-index", pair, source, f"%r = {op} {source} %a to {result} !probe\n"
                                f"%g = getelementptr i32, ptr %p, {result} %r")
    for one, other in ("i32", "f32"), ("i64", "f64"):
        for source, result in (Type(one), Type(other)), (Type(other), Type(one)):
            yield Probe("bitcast", f"{source.name}>{result.name}", source, f"%r = bitcast {source} %a to {result} !probe")


def memory(vectors: bool) -> Iterator[Probe]:
    for t in types(f"i1 {INTEGERS} {FLOATS} ptr", vectors):
        if t.lanes and t.element == "i1":
            continue
        yield plain("load", t, f"%r = load {t}, ptr %p !probe")
        value = "zeroinitializer" if t.element == "ptr" else t.splat("1.0" if t.element[0] == "f" else 1)
        for form, stored, address in (("", "%a", "%p"), ("/indexed", "%a", "%g"), ("/constant", value, "%p"),
                                      ("/indexed-constant", value, "%g")):
            yield plain("store" + form, t, f"%g = getelementptr i8, ptr %p, i64 %n\nstore {t} {stored}, ptr {address} !probe")
        if t.lanes and t.lanes <= 16 and t.element != "ptr":
            mask, pointers = t.of("i1"), t.of("ptr")
            start = f"%m = freeze {mask} poison\n%q = freeze {pointers} poison\n"
            for name, address in ("load", "ptr %p"), ("gather", f"{pointers} %q"):
                yield plain(f"llvm.masked.{name}", t,
                            f"{start}%r = call {t} @llvm.masked.{name}({address}, {mask} %m, {t} %a) !probe")
            for name, address in ("store", "ptr %p"), ("scatter", f"{pointers} %q"):
                yield plain(f"llvm.masked.{name}", t,
                            f"{start}call void @llvm.masked.{name}({t} %a, {address}, {mask} %m) !probe")


def lanes(vectors: bool) -> Iterator[Probe]:
    for t in types(f"i1 {INTEGERS} {FLOATS} ptr", vectors, scalars=False):
        n, e = t.lanes, Type(t.element)
        for form, index in ("", "1"), ("/first", "0"), ("/variable", "%n"):
            yield plain("extractelement" + form, t, f"%r = extractelement {t} %a, i64 {index} !probe")
            into = "poison" if form == "/first" else "%a"
            yield plain("insertelement" + form, t,
                        f"%e = freeze {e} poison\n%r = insertelement {t} {into}, {e} %e, i64 {index} !probe")
        masks = {"": [i // 2 + i % 2 * n for i in range(n)], "/broadcast": [0] * n,
                 "/one-source": [(i + 1) % n for i in range(n)], "/reverse": list(range(n))[::-1],
                 "/blend": [i + i % 2 * n for i in range(n)], "/high-half": list(range(n // 2, n))}
        for form, mask in masks.items():
            index = Type("i32", len(mask))
            yield plain("shufflevector" + form, t, f"%r = shufflevector {t} %a, {t} %b, {index} {index.constant(mask)} !probe")
        reductions = {"i": "add mul and or xor smax smin umax umin", "f": "fadd fmul fmax fmin"}
        for name in reductions.get(t.element[0], "").split():
            start = f"{e} 0.0, " if name in ("fadd", "fmul") else ""
            yield plain(f"llvm.vector.reduce.{name}", t, f"%r = call {e} @llvm.vector.reduce.{name}({start}{t} %a) !probe")


def intrinsics(vectors: bool) -> Iterator[Probe]:
    def call(name: str, t: Type, operands: str, result: object = None) -> Probe:
        arguments = ", ".join(f"i1 {o}" if o in ("true", "false") else f"{t} {o}" for o in operands.split(";"))
        return plain(f"llvm.{name}", t, f"%r = call {result or t} @llvm.{name.split('/')[0]}({arguments}) !probe")

    for t in types(INTEGERS, vectors):
        if t.lanes * BITS[t.element] > 256:
            continue
        for name in "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat".split():
            yield call(name, t, "%a;%b")
        yield from (call(name, t, "%a") for name in ["ctpop", "bitreverse"] + ["bswap"] * (t.element != "i8"))
        for name in "abs", "ctlz", "cttz":
            yield from (call(name, t, "%a;false"), call(name + "/may-poison", t, "%a;true"))
        for name in "fshl", "fshr":
            for form, rest in ("", "%b;%c"), ("/constant", f"%b;{t.splat(3)}"), ("/rotate", "%a;%c"), (
                    "/rotate-constant", f"%a;{t.splat(3)}"):
                yield call(name + form, t, "%a;" + rest)
        if not t.lanes:
            yield from (call(f"{name}.with.overflow", t, "%a;%b", f"{{{t}, i1}}")
                        for name in "sadd uadd ssub usub smul umul".split())
            yield from (call(name, t, "%a;%b", "i32") for name in ("scmp", "ucmp"))
    for t in types(FLOATS, vectors):
        if t.lanes * BITS[t.element] <= 256:
            for operands, names in {
                    "%a": "fabs sqrt floor ceil trunc rint nearbyint round roundeven exp exp2 log log2 log10 sin cos",
                    "%a;%b": "minnum maxnum minimum maximum copysign pow", "%a;%b;%c": "fma fmuladd"}.items():
                yield from (call(name, t, operands) for name in names.split())


def measure(opt: list[str], probes: list[Probe], declarations: str = "") -> list[str]:
    """For each probe its costs as a target file writes them; empty where LLVM has none."""
    text = declarations + "".join(
        f"define void @f{n}({p.operand} %a, {p.operand} %b, {p.operand} %c, ptr %p, i64 %n) {{\n"
        + p.code.replace(" !probe", ", !probe !0") + "\nret void\n}\n" for n, p in enumerate(probes)) + "!0 = !{}\n"
    done = subprocess.run([*opt, "-disable-output", "-passes=print<cost-model>", "-cost-kind=all"],
                          input=text, text=True, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr[:2000])
    costs = []
    for found in re.findall(r"Found costs of (.*?) for:.*!probe", done.stderr):
        numbers = re.findall(r"\d+", found)
        order = [0] if len(numbers) == 1 else [0, 2, 1, 3]  # LLVM prints size before latency.
        costs.append("" if "Invalid" in found else " ".join(numbers[i] for i in order))
    assert len(costs) == len(probes)
    return costs


def print_rows(operation: str, costs: dict[str, str]) -> None:
    for cost in dict.fromkeys(costs.values()):
        for line in textwrap.wrap(" ".join(t for t in costs if costs[t] == cost), 88 - len(operation) - len(cost)):
            print(f"cost {operation} {line} : {cost}")


def main(arguments: list[str]) -> None:
    vectors = arguments[0] != "--scalar"
    opt = arguments if vectors else arguments[1:]
    calls = [plain(name, Type("f64"), f"%r = call double @{name}(double %a) !probe") for name in LIBRARY]
    costs = measure(opt, calls, "".join(f"declare double @{name}(double)\n" for name in LIBRARY))
    for line in textwrap.wrap(" ".join(name for name, cost in zip(LIBRARY, costs) if cost == "1"), 80):
        print("inline-functions", line)
    for group in arithmetic, comparisons, casts, memory, lanes, intrinsics:
        probes = list(group(vectors))
        table: dict[str, dict[str, dict[str, str]]] = {}
        for probe, cost in zip(probes, measure(opt, probes)):
            if cost:
                table.setdefault(probe.operation.split("/")[0], {}).setdefault(probe.operation, {})[probe.types] = cost
        if table:
            print(f"\n# {group.__name__.capitalize()}")
        for base, forms in table.items():
            usual = forms.pop(base, {})
            if scalars := [cost for name, cost in usual.items() if name[0] != "v"]:
                common = Counter(scalars).most_common(1)[0][0]
                print(f"cost {base} * : {common}")
                print_rows(base, {t: c for t, c in usual.items() if c != common or t[0] == "v" or "128" in t})
            else:
                print_rows(base, usual)
            for form, costs_by_type in forms.items():
                print_rows(form, {t: c for t, c in costs_by_type.items() if usual.get(t) != c})


if __name__ == "__main__":
    main(sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
