"""What an exercise or a claim is given: names, definitions, assumptions and named facts."""

from dataclasses import dataclass, replace

from vcproofs.logic.substitution import substitute
from vcproofs.logic.terms import Term, Var, speaks_of_sets


@dataclass(frozen=True)
class Context:
    """Definitions, assumptions and facts are stored with every `let` already expanded."""

    names: tuple[Var, ...] = ()
    definitions: tuple[tuple[Var, Term], ...] = ()
    assumptions: tuple[Term, ...] = ()
    facts: tuple[tuple[str, Term], ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()  # how a name may be typed, then the name
    lengths: tuple[tuple[Var, Term], ...] = ()  # of a vector, of the values of a function, or of the members of a set
    is_about_sets: bool = False  # whether braces round a set make a family, and vectors have arithmetic

    def expand(self, term: Term) -> Term:
        return substitute(term, dict(self.definitions)) if self.definitions else term

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        """All that is given, named or not."""
        return self.assumptions + tuple(fact for _, fact in self.facts)

    def declaring(self, *variables: Var) -> "Context":
        is_about_sets = self.is_about_sets or any(map(speaks_of_sets, variables))
        return replace(self, names=tuple(dict.fromkeys(self.names + variables)), is_about_sets=is_about_sets)

    def defining(self, variable: Var, value: Term) -> "Context":
        return replace(self.declaring(variable), definitions=(*self.definitions, (variable, self.expand(value))))

    def fixing(self, variable: Var, value: Term) -> "Context":
        """A name that is in use gets a value, in the definitions so far too."""
        earlier = tuple((name, substitute(each, {variable: value})) for name, each in self.definitions)
        return replace(self, definitions=(*earlier, (variable, value)))

    def measuring(self, variable: Var, length: Term | None) -> "Context":
        return replace(self, lengths=(*self.lengths, (variable, self.expand(length)))) if length else self

    def assuming(self, *statements: Term) -> "Context":
        return replace(self, assumptions=self.assumptions + tuple(map(self.expand, statements)))
