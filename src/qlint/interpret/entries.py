"""Decides what gets interpreted: the top level, and then whatever only unread code can call."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from qlint.interpret import (
    budgets,
    classes,
    declarations,
    escapes,
    flags,
    frames,
    makers,
    memory,
    names,
    relevance,
    spawning,
)
from qlint.interpret.run import Run
from qlint.model.events import Actor
from qlint.model.gaps import Cause
from qlint.model.resolve import contents, resolve
from qlint.model.scopes import Class, Frame, Namespace, Scope
from qlint.model.values import (
    ANY_ARGUMENTS,
    Arguments,
    Function,
    Obj,
    Suspended,
    Values,
    objects,
)
from qlint.slicing import seeds
from qlint.slicing.programs import Program
from qlint.syntax import nodes as n

_SETUP = ("__init__", "__new__", "__post_init__", "__init_subclass__")
_TRANSFERS = frozenset({"get", "get_nowait", "put", "put_nowait"})


def interpret(run: Run, program: Program) -> bool:
    """False if its script adds nothing to what the library alone shows."""
    namespaces = [names.namespace_at(run, path) for path in program.modules]
    for namespace in namespaces:
        namespace.is_member, namespace.is_script = (
            namespace.path in program.members,
            namespace.path == program.script,
        )
    for namespace in namespaces:
        namespace.is_test = namespace.is_member and run.sources.is_test(namespace.path)
        namespace.is_imported = namespace.is_member and run.sources.is_imported(namespace.path)
    members = [namespace for namespace in reversed(namespaces) if namespace.is_member]
    for namespace in members:
        run.slice.foresee(namespace.index)
    entries = _Entries(run)
    for namespace in namespaces:
        if namespace.is_member:
            entries.top_level(namespace)
    if program.is_optional and not run.is_draft and not _runs_a_queue(run):
        return False
    for namespace in members:
        entries.uncalled(namespace)
    while entries.leftovers(members):
        pass
    for actor in run.actors:
        actor.ends_before = run.shutdown if actor.called_on == "requests" else None
    return True


def _runs_a_queue(run: Run) -> bool:
    methods: dict[Obj, set[str]] = {}
    for op in run.ops:
        if op.method in ("put", "get", "join") and op.actor.origin.entry.place.frame.namespace.is_script:
            for queue in objects(resolve(op.receiver), "queue"):
                methods.setdefault(queue.behind or queue, set()).add(op.method)
    return any(len(used) > 1 for used in methods.values())


class _Entries:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._instances_seen = self._ops_seen = 0
        self._next_review = 1000.0  # a shorter run costs less to repeat than to review
        self._tried: set[object] = set()

    def top_level(self, namespace: Namespace) -> None:
        run = self.run
        chunks = [item for item in namespace.items if isinstance(item, n.Chunk)]
        roots = {chunk for chunk in chunks if run.slice.is_root(namespace.index, chunk)}
        module = namespace.module
        # A module that does something concurrent as it is imported is a script in all but name.
        is_script = namespace.is_script or any(
            module.is_action(c) and not module.is_main_guard(c) for c in roots
        )
        if roots:
            actor = Actor("main", None)
            run.actors.append(actor)
            with run.acting(actor, namespace, chunks[0]):
                for item in namespace.items:
                    if isinstance(item, n.Chunk):
                        is_run = is_script and namespace.index.uses(item).names
                        is_wanted = item in roots or run.slice.has(namespace.index, item) or bool(is_run)
                    else:
                        is_wanted = _may_be_registered(run, namespace, item)
                    if is_wanted and item not in namespace.executed:
                        names.execute_item(run, namespace, item)
        self._drain()

    def _drain(self) -> None:
        run = self.run
        while run.unstarted or run.coroutines:
            if run.unstarted:
                run.unstarted.popleft()()
                continue
            pending, run.coroutines = run.coroutines, []
            for suspended in pending:
                if not suspended.started:
                    self._run_stray(suspended)
        ops, self._ops_seen = run.ops[self._ops_seen :], len(run.ops)
        flags.note_flags(run, ops)
        if run.clock > self._next_review and not run.is_draft:
            run.is_draft, self._next_review = bool(memory.missed(run)), run.clock * 1.2

    def _run_stray(self, suspended: Suspended) -> None:
        """A coroutine or generator that was made, and then handed to who knows what."""
        run, made = self.run, suspended.made
        is_recursive = any(actor.start and actor.start.node is made.node for actor in made.actor.ancestry())
        if is_recursive or not relevance.matters(run, suspended):
            return
        if suspended.task:
            spawning.spawn_task(run, suspended, *suspended.task)
            return
        actor = Actor("callback" if suspended.is_generator else "task", made, made.loops)
        actor.handle = Obj("task", made)
        actor.handle.escaped = True
        run.actors.append(actor)
        # Whoever is handed a plain generator may well read it in a thread.
        loop = (made.place.event_loop or spawning.SOME_LOOP) if suspended.function.is_coroutine else None
        with run.acting(actor, Frame(made.place.frame.namespace, None, 0), made.node, loop):
            function, arguments, node = suspended.function, suspended.arguments, made.node
            key, suspended.started = memory.key_of(run, function, arguments), True
            is_known = memory.recall(run, key, function, arguments, node) is not None
            if not is_known and budgets.admits(run, function, arguments, node):
                memory.walk(run, key, function, arguments, node)

    def uncalled(self, namespace: Namespace) -> None:
        """Call the functions that no other one mentions, and then instantiate the classes."""
        items = self._roots(namespace)
        uses = namespace.module.uses
        mentioned = {name for item in items if item.name for name in uses(item).names if name != item.name}
        for item in items:
            if isinstance(item, n.FunctionDef) and item.name not in mentioned:
                self._call_function(namespace, item)
        found = list(self._classes(namespace))
        inherited = {base for cls in found for base in cls.lineage[1:]}
        for cls in sorted(found, key=lambda cls: (cls in inherited, cls.name in mentioned)):
            self._instantiate(cls)

    def leftovers(self, members: Sequence[Namespace]) -> bool:
        """Go to whatever is in the slice and has still not been reached. False if there was nothing."""
        run, before = self.run, len(self._tried)
        for namespace in members:
            for item in self._roots(namespace):
                if isinstance(item, n.FunctionDef):
                    self._call_function(namespace, item)
        for cls in run.inner_classes:
            if relevance.is_class_in_slice(run, cls):
                self._instantiate(cls)
        self._methods()
        for cls in (cls for namespace in members for cls in self._classes(namespace)):
            self._instantiate(cls)
            self._call_missed(cls)
            self._call_cut_short(cls)
        for function in run.closures:
            if function.parent.namespace.is_member and self._is_new(function.node, function):
                self._call_from_outside((function,), function, None)
                self._methods()
        return len(self._tried) > before

    def _is_new(self, node: n.Item, function: Function | None = None) -> bool:
        if node in self.run.entered or node in self._tried:
            return False
        if function and not relevance.is_in_slice(self.run, function):
            return False
        self._tried.add(node)
        return True

    def _roots(self, scope: Scope) -> list[n.Item]:
        return [item for item in scope.items if self.run.slice.is_root(scope.namespace.index, item)]

    def _classes(self, scope: Scope) -> Iterator[Class]:
        for item in self._roots(scope):
            for cls in scope.own(item.name) if isinstance(item, n.ClassDef) else ():
                if isinstance(cls, Class) and cls.node is item:
                    yield cls
                    yield from self._classes(cls)

    def _instantiate(self, cls: Class) -> None:
        if cls.node not in self.run.instantiated and self._is_new(cls.node):
            declarations.example(self.run, cls)
            self._drain()
        self._methods()

    def _call_function(self, scope: Scope, item: n.FunctionDef) -> None:
        for function in scope.own(item.name) if self._is_new(item) else ():
            if isinstance(function, Function) and function.node is item:
                self._call_from_outside((function,), function, None)

    def _call_from_outside(self, callee: Values, function: Function, instance: Obj | None) -> None:
        run, node = self.run, function.node
        actor = self._caller(instance)
        self._tried.add(node)
        with run.acting(actor, Frame(function.parent.namespace, None, 0), node):
            actor.called_on = makers.caller_of(run, function, instance)
            actor.returned = frames.finish(run, run.call(callee, ANY_ARGUMENTS, node), node)
            if not node.name.startswith("_") or node.name.endswith("__"):
                escapes.let_out(run, actor.returned)
        self._drain()

    def _caller(self, instance: Obj | None) -> Actor:
        actor = Actor("caller", instance.ready if instance else None, instance.made.loops if instance else ())
        actor.instance, actor.is_assumed = instance, instance is not None and not instance.imagined
        self.run.actors.append(actor)
        return actor

    def _methods(self) -> None:
        run = self.run
        while self._instances_seen < len(run.instances):
            made = run.instances[self._instances_seen]
            self._instances_seen += 1
            if made.cls and self._is_wanted(made, made.cls):
                self._call_methods(made, made.cls)

    def _is_wanted(self, made: Obj, cls: Class) -> bool:
        # What a method makes has that method too, and so on without end.
        if any(actor.instance and actor.instance.cls is cls for actor in made.made.actor.ancestry()):
            return False
        queues = objects(contents([made], 2), "queue", "condition")
        homes = (*cls.lineage, *(queue.made.place.frame for queue in queues))
        if not any(home.namespace.is_member for home in homes) or not relevance.is_class_in_slice(
            self.run, cls
        ):
            return False
        # Instances that hold the same queues, or none, are alike.
        key = (cls, *queues)
        is_new = key not in self._tried
        self._tried.add(key)
        return is_new

    def _call_methods(self, made: Obj, cls: Class) -> None:
        run = self.run
        methods: dict[str, Function] = {}
        # A fluent method makes a relative of its own object, and all that they inherit is known by then.
        relatives = (actor.instance.cls for actor in made.made.actor.ancestry() if actor.instance)
        inherited = {known for relative in relatives if relative for known in relative.lineage}
        for known in (known for known in cls.lineage if known not in inherited):
            for item in known.items:
                is_hook = item.name == "_put" and made.kind == "queue"
                is_entry = is_hook or run.slice.is_root(known.namespace.index, item)
                if isinstance(item, n.FunctionDef) and item.name not in _SETUP and is_entry:
                    latest = cls.stored(item.name)[-1:]
                    if latest and isinstance(latest[0], Function) and latest[0].node is item:
                        methods[item.name] = latest[0]
        for name in _in_order_of_use(methods):
            function = methods[name]
            is_static = {"staticmethod", "classmethod"}.intersection(function.node.decorator_names)
            if (function.node, made) in run.entered_on or (is_static and function.node in run.entered):
                continue
            if made.kind in ("thread", "process") and name == "run":
                self._start_from_outside(made, function)
            elif self._is_one_heir_too_many(made, function):
                self._leave_out(made, function)
            else:
                self._call_from_outside(classes.bind_method(made, function), function, made)

    def _is_one_heir_too_many(self, made: Obj, method: Function) -> bool:
        """Hundreds of classes can inherit a method. Once the budget is spent, only a queue earns a walk."""
        run = self.run
        is_again = method.node in run.entered and budgets.is_overdrawn(run, method.parent.namespace)
        return is_again and not objects(contents([made], 2), "queue", "condition")

    def _leave_out(self, made: Obj, method: Function) -> None:
        run, key = self.run, (Cause.BUDGET, method.node)
        if key not in self._tried:
            self._tried.add(key)
            with run.acting(self._caller(made), Frame(method.parent.namespace, None, 0), method.node):
                run.skip(Cause.BUDGET, method, method.node)

    def _start_from_outside(self, worker: Obj, method: Function) -> None:
        run = self.run
        with run.acting(self._caller(worker), Frame(method.parent.namespace, None, 0), method.node):
            spawning.call_method(run, (worker,), "start", Arguments(), method.node)
        self._drain()

    def _call_missed(self, cls: Class) -> None:
        """Its methods that every instance so far overrides, or that joined the slice late."""
        run = self.run
        for item in self._roots(cls):
            if isinstance(item, n.FunctionDef) and item.name not in _SETUP and self._is_new(item):
                made = next((m for m in run.instances if m.cls is cls), None) or declarations.example(
                    run, cls
                )
                self._drain()  # the constructor may have started a worker on it
                for function in cls.own(item.name) if item not in run.entered else ():
                    if made and isinstance(function, Function) and function.node is item:
                        self._call_from_outside(classes.bind_method(made, function), function, made)

    def _call_cut_short(self, cls: Class) -> None:
        """A package's public methods, where its own arguments have ruled out a use of a queue."""
        for item in self._roots(cls) if cls.namespace.is_packaged else ():
            is_public = isinstance(item, n.FunctionDef) and not item.name.startswith("_")
            if not is_public or (item, cls) in self._tried or not self._is_cut_short(cls, item):
                continue
            self._tried.add((item, cls))
            # On an instance that the package keeps for itself, this would be a party that never comes.
            made = declarations.example(self.run, cls)
            self._drain()
            self._methods()
            for function in cls.own(item.name) if self._is_cut_short(cls, item) else ():
                if made and isinstance(function, Function) and function.node is item:
                    self._call_from_outside(classes.bind_method(made, function), function, made)

    def _is_cut_short(self, cls: Class, item: n.Item) -> bool:
        index = cls.namespace.index
        if item not in self.run.with_dead_branch or not index.seeds(item) & (seeds.QUEUE | seeds.QUEUE_CALL):
            return False
        walked = {
            op.spelling for op in self.run.ops if getattr(op.place.frame.function, "node", None) is item
        }
        return any(index.uses(item).receivers((f".{name}",)) for name in _TRANSFERS - walked)


def _may_be_registered(run: Run, namespace: Namespace, item: n.Item) -> bool:
    is_decorated = isinstance(item, n.FunctionDef) and bool(item.decorator_names)
    return is_decorated and run.slice.leads_on(namespace.index, item)


def _calls_on_self(function: Function, methods: Collection[str]) -> list[str]:
    uses = function.parent.namespace.module.uses(function.node)
    words = (word for word in uses.names if word[0] == "." and word[1:] in methods)
    return [word[1:] for word in words if word[1:] != function.node.name and uses.reads_own(word)]


def _in_order_of_use(methods: dict[str, Function]) -> list[str]:
    """First those that no other calls, and of these first the ones that lead to making a queue or worker."""
    callers: dict[str, list[str]] = {}
    for name, function in methods.items():
        for callee in _calls_on_self(function, methods):
            callers.setdefault(callee, []).append(name)
    setting_up = [name for name, f in methods.items() if f.parent.namespace.index.constructs(f.node)]
    for name in setting_up:
        setting_up += [caller for caller in callers.get(name, ()) if caller not in setting_up]
    return sorted(methods, key=lambda name: (name in callers, name not in setting_up))
