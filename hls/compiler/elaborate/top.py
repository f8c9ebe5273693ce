"""Elaborates the top function as hardware that is called again and again."""

from functools import partial
from pathlib import Path

from ..diagnostics import Location, Warnings, error
from ..ir import ops
from ..ir.node import set_place
from ..ir.program import Effect, Home, Kind, Memory, Moment, Stream
from ..ir.system import Handshake, System
from .arbitration import Arbiter
from .attempts import settle
from .constructors import construct_statics
from .dataflow import Roster, Spawner
from .frames import Frame
from .machine import Machine
from .pacing import PACED, runs_ahead
from .ports import Ports
from .processes import Process
from .source import Source

_LARGEST_FIFO = 1 << 25  # bits


def elaborate(source: Source, top: str, path: Path, warnings: Warnings, probes: bool) -> System:
    symbol, location = _find(source, top, path)
    plan = construct_statics(source, symbol, location, warnings)
    machine, system = settle(source, plan, location, partial(_build, symbol, False))
    if probes and (reason := runs_ahead(system)):
        machine, system = settle(source, plan, location, partial(_build, symbol, True))
        if system.handshake:
            warnings.add(location, PACED.format(top=top, reason=reason))
    warnings.extend(machine.warnings)
    set_place(None)
    return system


def _find(source: Source, top: str, path: Path) -> tuple[str, Location]:
    debug, subprograms = source.debug, source.module.subprograms()
    users = {symbol: meta for symbol, meta in subprograms.items() if meta and debug.is_users(meta)}
    found = [
        (symbol, debug.place(meta)) for symbol, meta in users.items() if debug.name(meta) == top
    ]
    if len(found) > 1:
        raise error(found[1][1], f"the top function '{top}' is overloaded", "Rename one of them.")
    if not found:
        names = ", ".join(sorted({debug.name(meta) for meta in users.values()})) or "none"
        remedy = f"The top is neither static, inline nor a template. The candidates are: {names}."
        raise error(Location(str(path), 1), f"there is no top function '{top}'", remedy)
    return found[0]


def _build(symbol: str, is_paced: bool, machine: Machine) -> System:
    routine = machine.source.routine(symbol)
    assert routine
    set_place(machine.location)
    system, roster = System(routine.name, symbol[1:].strip('"'), machine.location), Roster()
    ports = Ports(machine, routine, system, is_paced)
    top = Process(machine, routine.name, is_free=not system.handshake)
    frame = Frame(top.start, ops.true())
    arguments = ports.enter(frame)
    is_region = routine.directive("dataflow", None) is not None

    def leave(spawner: Spawner, end: Frame) -> Frame:
        ports.leave(spawner.process.machine, end)
        end.values.clear()
        return end

    def body(spawner: Spawner, frame: Frame) -> Frame | None:
        if is_region:
            return spawner.region(routine, frame, arguments, joins=False, last=leave)
        end = spawner.walker.inline(routine, frame, arguments)
        return end and leave(spawner, end)

    Spawner(top, roster).run(frame, body, routine)
    if not top.end:
        ports.check_endless()
    ports.choose_registers()
    Arbiter(roster.processes, system).run()
    if system.handshake and is_region:
        _overlap_calls(top, roster.processes, system)
    if system.handshake:
        _acknowledge(top, system.handshake)
    _size_fifos(machine, system)
    system.programs = [process.program for process in roster.processes]
    system.has_tasks = bool(roster.tasks)
    return system


def _acknowledge(top: Process, handshake: Handshake) -> None:
    if top.start.loop:  # The next call may begin as soon as this one has done with its inputs.
        handshake.ready.moment = Moment.AFTER_MEMORY
        handshake.ready.channel = handshake.start.channel = handshake
    if top.end:
        ready = Effect(Kind.WRITE, handshake.ready, top.end.when, data=ops.false())
        ready.place = top.location
        top.end.segment.effects.append(ready)


def _overlap_calls(top: Process, processes: list[Process], system: System) -> None:
    """A call is ready when its inputs have been read, and done when every process is."""
    if not top.end:
        return
    *children, last = [p for p in processes if len(p.path) == 2 and p.path[0][1] is top]
    outside: set[Stream | Memory] = set()
    for terminal in system.terminals:
        if isinstance(terminal.target, Stream | Memory):
            outside.add(terminal.target)
    runs = len(children) + 2
    for child in children:
        effects = [
            effect
            for process in child.family(processes)
            for effect in process.program.effects()
            if not outside.isdisjoint(
                [effect.target, *(getattr(effect.target, "ends", None) or ())]
            )
        ]
        child.precede(last, runs)
        # A bus takes its offset from a port, whichever way the words go.
        if any(not e.data or getattr(e.target, "home", None) is Home.BUS for e in effects):
            child.signal(fifo := child.fifo(f"{child.name}_ready"))
            read = Effect(
                Kind.READ, fifo.reader, ops.true(), result=ops.leaf(1), place=child.location
            )
            top.end.segment.effects.append(read)
        if any(effect.kind is Kind.STORE for effect in effects):
            last.precede(child, lead=1)  # Its results stay as they are until the call is done.
    top.precede(last, runs)


def _size_fifos(machine: Machine, system: System) -> None:
    plan = machine.flow.plan
    for key, fifo in machine.flow.commons.fifos:
        fifo.resize(plan.depths.get(key, fifo.depth), plan.in_block_ram.get(key))
        if fifo.depth * fifo.width > _LARGEST_FIFO:
            cause = f"the FIFO '{fifo.name}' is larger than {_LARGEST_FIFO >> 23} MiB"
            raise error(system.location, cause, "Give it a smaller depth.")
        system.fifos.append(fifo)
