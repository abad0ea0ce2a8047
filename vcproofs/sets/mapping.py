"""What it is for a map to be into, one-to-one or onto, and what that says of sizes."""

from collections.abc import Iterator

from vcproofs.derive.rules import cut, function, law, transported
from vcproofs.kernel import theorems as kernel
from vcproofs.kernel.theorems import Theorem
from vcproofs.logic.set_sorts import inhabited, member, set_of, view
from vcproofs.logic.sorts import Sort
from vcproofs.logic.substitution import fresh, instance
from vcproofs.logic.terms import Bind, Term, Var, all_of, app, operator_of
from vcproofs.sets.assembling import as_a_rule, assumed, shown
from vcproofs.sets.shattering import derived_once, for_each


def properties(
    map_: Bind, source: Term, target: Term, is_one_to_one: bool, is_onto: bool
) -> Iterator[tuple[str, Term]]:
    (t,), taken = map_.variables, {*map_.free, *map_.variables, *source.free, *target.free}
    other, value = fresh(t, taken), fresh(Var("u", inhabited(member(view(target)))), taken)
    yield "into", for_each([t], [source], app("in", map_.body, target))
    if is_one_to_one:
        same = app("=>", app("=", map_.body, instance(map_, other)), app("=", t, other))
        yield "one-to-one", for_each([t, other], [source, source], same)
    if is_onto:
        reached = Bind("exists", (t,), app("and", app("in", t, source), app("=", map_.body, value)))
        yield "onto", for_each([value], [target], reached)


@derived_once
def comparison(argument: Sort, value: Sort, op: str) -> Theorem:
    """For all maps, sources and targets: `size(source) op size(target)`, if the map is such as `op` needs."""
    map_, t = Var("M", Sort.ELEMENT, (argument,)), Var("t", argument)
    source, target = Var("A", set_of(argument)), Var("B", set_of(value))
    known = dict(properties(function(t, app("apply", map_, t)), source, target, op != ">=", op != "<="))
    image = Bind("image", (t,), app("apply", map_, t), (source,))
    inclusions = {"into": (image, target), "onto": (target, image)}
    facts = [
        kernel.modus_ponens(
            law("size_monotone", U=part, V=whole), shown(app("subset", part, whole), *assumed(known[name]))
        )
        for name, (part, whole) in inclusions.items()
        if name in known
    ]
    as_large = app("=" if op != ">=" else "<=", app("size", image), app("size", source))
    facts.append(shown(as_large, *(assumed(known["one-to-one"]) if op != ">=" else ())))
    # With a name for the image, only the order of the sizes is left.
    named = Var("I", view(image))
    ordered = (
        kernel.assume(
            app(
                str(operator_of(each.claim)),
                *(app("size", named) if side == as_large.children[0] else side for side in each.claim.children),
            )
        )
        for each in facts
    )
    found = cut(transported(shown(app(op, app("size", source), app("size", target)), *ordered), {named: image}), *facts)
    return as_a_rule([map_, source, target], all_of(known.values()), found)
