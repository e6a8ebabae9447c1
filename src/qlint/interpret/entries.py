"""Decides what gets interpreted: the program itself, and then whatever only code out of sight can call."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from qlint.interpret import calls, classes, expressions, interest, names, spawning, statements, tasks
from qlint.interpret.run import Run
from qlint.model.events import Actor
from qlint.model.reading.relevance import Relevance, relevance
from qlint.model.reading.text import words
from qlint.model.resolve import resolve
from qlint.model.scopes import Class, Frame, Namespace, Scope
from qlint.model.values import Arguments, Atom, Function, Obj, Suspended, Values, objects
from qlint.syntax import nodes as n
from qlint.syntax.module import Module

_MAX_USERS = 6  # modules looked at for their use of one global queue
_MAX_INSTANCES = 2  # of one class, whose uncalled methods are interpreted
_ACTION = re.compile(r"if __name__|(?:for|while|with|assert|try)\b|[\w.]+\(")
_ON_SELF = re.compile(r"self\.(\w+)")
_SETS_UP = re.compile(r"Queue\b|Thread\(|Process\(|create_task\(")
_SETUP = ("__init__", "__new__", "__post_init__", "__init_subclass__")


def interpret(run: Run, program: str | None, members: Sequence[str]) -> None:
    """`members` lists the modules to look at, those that others import first."""
    namespaces = [names.namespace_at(run, path) for path in members]
    for namespace in namespaces:
        namespace.is_active, namespace.is_program = True, namespace.path == program
    entries = _Entries(run)
    while namespaces:
        for namespace in namespaces:
            entries.top_level(namespace)
        for namespace in reversed(namespaces):
            entries.uncalled(namespace)
        entries.leftovers(namespaces)
        namespaces = entries.suppliers()


class _Entries:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.visited_instances = 0
        self.instance_counts: dict[Class, int] = {}
        self.resolved_ops = 0

    def top_level(self, namespace: Namespace) -> None:
        run, hot = self.run, self.run.relevance(namespace).hot
        chunks = [item for item in namespace.items if isinstance(item, n.Chunk)]
        if any(chunk in hot for chunk in chunks):
            run.actors.append(namespace.actor)
            with run.acting(namespace.actor, namespace, chunks[0]):
                for chunk in chunks:
                    is_import = namespace.module.code.startswith(("import ", "from "), chunk.start)
                    is_wanted = chunk in hot or (namespace.is_program and not is_import)
                    if is_wanted and chunk not in namespace.executed:
                        statements.execute_item(run, namespace, chunk)
        self.drain()

    def drain(self) -> None:
        run = self.run
        while run.unstarted or run.coroutines:
            if run.unstarted:
                run.unstarted.popleft()()
                continue
            pending, run.coroutines = run.coroutines, []
            for suspended in pending:
                if not suspended.started:
                    self._run_stray(suspended)

    def _run_stray(self, suspended: Suspended) -> None:
        """A coroutine or generator that was made, and then handed to who knows what."""
        run, made = self.run, suspended.made
        actor = Actor("callback" if suspended.is_generator else "task", made, made.loops)
        actor.handle = Obj("task", made)
        actor.handle.escaped = True
        with run.acting(actor, Frame(made.place.frame.namespace, None, 0), made.node, made.place.event_loop):
            depth = sum(1 for _ in actor.ancestry())
            if depth < 6 and interest.matters(run, suspended):
                run.actors.append(actor)
                tasks.finish(run, (suspended,), made.node)

    def uncalled(self, namespace: Namespace) -> None:
        """Call the hot functions that no other one mentions, and then instantiate the hot classes."""
        run = self.run
        hot = self._starting_points(namespace)
        mentioned = _mentioned(namespace, hot)
        for item in hot:
            if isinstance(item, n.FunctionDef) and item.name not in mentioned:
                self._call_function(namespace, item)
        found = list(self._classes(namespace, hot))
        inherited = {base for cls in found for base in cls.lineage[1:]}
        for cls in sorted(found, key=lambda cls: (cls in inherited, cls.name in mentioned)):
            if not any(made.cls and cls in made.cls.lineage for made in run.instances):
                classes.example(run, cls)
                self.drain()
            self._methods()

    def _starting_points(self, namespace: Namespace) -> list[n.Item]:
        found = self.run.relevance(namespace)
        return [item for item in namespace.items if found.adds_context(item)]

    def _classes(self, scope: Scope, hot: Sequence[n.Item]) -> Iterator[Class]:
        for item in hot:
            for cls in scope.own(item.name) if isinstance(item, n.ClassDef) else ():
                if isinstance(cls, Class) and cls.node is item:
                    yield cls
                    inner = [
                        member for member in cls.items if member in self.run.relevance(cls.namespace).hot
                    ]
                    yield from self._classes(cls, inner)

    def _call_function(self, scope: Scope, item: n.FunctionDef) -> None:
        if item not in self.run.entered:
            for function in scope.own(item.name):
                if isinstance(function, Function) and function.node is item:
                    self._call_from_outside((function,), function, None)

    def _call_from_outside(self, callee: Values, function: Function, instance: Obj | None) -> None:
        run, node = self.run, function.node
        actor = self._caller(instance)
        run.entered.add(node)
        with run.acting(actor, Frame(function.parent.namespace, None, 0), node):
            actor.returned = tasks.finish(run, calls.call(run, callee, classes.ANY_ARGUMENTS, node), node)
            if not node.name.startswith("_") or node.name.endswith("__"):
                expressions.let_out(actor.returned)
        self.drain()

    def _caller(self, instance: Obj | None) -> Actor:
        actor = Actor("caller", instance.ready if instance else None, instance.made.loops if instance else ())
        actor.instance, actor.is_assumed = instance, instance is not None and not instance.imagined
        self.run.actors.append(actor)
        return actor

    def _methods(self) -> None:
        run = self.run
        while self.visited_instances < len(run.instances):
            made = run.instances[self.visited_instances]
            self.visited_instances += 1
            if made.cls and self._is_wanted(made, made.cls):
                self._call_methods(made, made.cls)

    def _is_wanted(self, made: Obj, cls: Class) -> bool:
        held = [made, *(atom for values in made.fields.values() for atom in values)]
        is_shared = any(queue.made.module.path == self.run.focus for queue in objects(held, "queue"))
        if not is_shared and not any(known.namespace.is_active for known in cls.lineage):
            return False
        self.instance_counts[cls] = self.instance_counts.get(cls, 0) + 1
        return self.instance_counts[cls] <= _MAX_INSTANCES and interest.is_hot_class(self.run, cls)

    def _call_methods(self, made: Obj, cls: Class) -> None:
        run = self.run
        methods: dict[str, Function] = {}
        for known in cls.lineage:
            for item in known.items:
                if isinstance(item, n.FunctionDef) and item.name not in _SETUP:
                    latest = cls.stored(item.name)[-1:]
                    is_hook = item.name == "_put" and made.kind == "queue"
                    if latest and isinstance(latest[0], Function) and (is_hook or self._is_entry(latest[0])):
                        methods.setdefault(item.name, latest[0])
        called = {name for f in methods.values() for name in _calls_on_self(f) if name != f.node.name}
        is_worker = made.kind in ("thread", "process")
        for name in sorted(methods, key=lambda name: (name in called, not _sets_up(methods[name]))):
            function = methods[name]
            is_static = {"staticmethod", "classmethod"}.intersection(function.node.decorator_names)
            if (function.node, made) in run.entered_on or (is_static and function.node in run.entered):
                continue
            if is_worker and name == "run":
                self._start_from_outside(made, function)
            else:
                bound = classes.bind_method(made, function)
                self._call_from_outside(bound, function, made)

    def _is_entry(self, method: Function) -> bool:
        namespace = method.parent.namespace
        if namespace.is_active and method.node in self.run.relevance(namespace).hot:
            return self.run.relevance(namespace).adds_context(method.node)
        return namespace.path not in self.run.imported_names and interest.distance(self.run, method) == 0

    def _start_from_outside(self, worker: Obj, method: Function) -> None:
        run = self.run
        with run.acting(self._caller(worker), Frame(method.parent.namespace, None, 0), method.node):
            spawning.call_method(run, (worker,), "start", Arguments(), method.node)
        self.drain()

    def leftovers(self, namespaces: Sequence[Namespace]) -> None:
        """Whatever is hot and has still not been reached."""
        run = self.run
        for namespace in reversed(namespaces):
            for item in self._starting_points(namespace):
                if isinstance(item, n.FunctionDef):
                    self._call_function(namespace, item)
        for cls in run.inner_classes:
            if interest.is_hot_class(run, cls) and not any(
                m.cls and m.cls.node is cls.node for m in run.instances
            ):
                classes.example(run, cls)
                self.drain()
        self._methods()
        for namespace in namespaces:
            for cls in (
                self._classes(namespace, self._starting_points(namespace))
                if namespace.path == run.focus
                else ()
            ):
                hot = run.relevance(namespace).hot
                # Its instances were all made by code that was only partly interpreted.
                if any(
                    hot.get(item) == 0 and isinstance(item, n.FunctionDef) and item not in run.entered
                    for item in cls.items
                ):
                    made = next((m for m in run.instances if m.cls is cls), None) or classes.example(run, cls)
                    self._call_missed(cls, made)
        for function in run.closures:
            if function.node not in run.entered and function.parent.namespace.path == run.focus:
                self._call_from_outside((function,), function, None)
                self._methods()

    def _call_missed(self, cls: Class, made: Obj | None) -> None:
        hot = self.run.relevance(cls.namespace).hot
        for item in cls.items:
            for function in (
                cls.own(item.name) if made and hot.get(item) == 0 and item not in self.run.entered else ()
            ):
                if made and isinstance(function, Function) and function.node is item:
                    self._call_from_outside(classes.bind_method(made, function), function, made)

    def suppliers(self) -> list[Namespace]:
        """The modules that define a global queue which this file uses, and the others that use it."""
        run, found = self.run, []
        ops, self.resolved_ops = run.ops[self.resolved_ops :], len(run.ops)
        used: dict[Atom, None] = {}
        for op in ops:
            if op.module.path == run.focus:
                used.update(dict.fromkeys(resolve(op.receiver, imports=op.method in ("put", "get", "join"))))
        for queue in objects(used, "queue"):
            home = queue.home
            if home and isinstance(home.parent, Namespace) and home.parent.path != run.focus:
                name = frozenset({home.name})
                users = run.sources.importers(home.parent.path, name)[:_MAX_USERS]
                for namespace in (names.namespace_at(run, path) for path in (home.parent.path, *users)):
                    is_other_program = is_script(namespace.module, relevance(namespace.module, name))
                    if not namespace.is_active and (namespace is home.parent or not is_other_program):
                        namespace.is_active = True
                        if namespace is not home.parent:
                            run.imported_names[namespace.path] = name
                        found.append(namespace)
        self.drain()
        return found


def is_script(module: Module, found: Relevance) -> bool:
    """Whether running a module does something with queues or workers, beyond defining them."""
    chunks = [item for item in module.items if isinstance(item, n.Chunk) and item in found.hot]
    return any(_ACTION.match(module.code, chunk.start) for chunk in chunks)


def _mentioned(namespace: Namespace, hot: Sequence[n.Item]) -> set[str]:
    return {word for item in hot if item.name for word in words(namespace.module, item) if word != item.name}


def _calls_on_self(function: Function) -> list[str]:
    node = function.node
    return _ON_SELF.findall(function.parent.namespace.module.code, node.start, node.end)


def _sets_up(function: Function) -> bool:
    node = function.node
    return bool(_SETS_UP.search(function.parent.namespace.module.code, node.start, node.end))
