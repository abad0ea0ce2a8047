"""Grading a class: read every paper, check what is new, then write the folder from what the store knows."""

import csv
import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from vcproofs.course import gradebook as gradebooks
from vcproofs.course import overrides as overrides_file
from vcproofs.course.cells import inert, numeral
from vcproofs.course.checking import Checker, Progress
from vcproofs.course.downloads.detection import read_download
from vcproofs.course.downloads.submissions import Download
from vcproofs.course.downloads.times import read_deadline
from vcproofs.course.folder import DERIVATIONS, SUMMARY, Folder, opened_folder
from vcproofs.course.graded import Graded, Mark
from vcproofs.course.lateness import counting
from vcproofs.course.matching import Index, borrowed_ids, link
from vcproofs.course.notices import Notice
from vcproofs.course.overrides import addition_to, blank_entry, read_overrides
from vcproofs.course.pages import Pages
from vcproofs.course.papers import Paper, paper_of
from vcproofs.course.roster import Roster, read_roster
from vcproofs.course.store import Spool
from vcproofs.course.summary import Summary, content_of
from vcproofs.course.tally import Tally
from vcproofs.marking.errors import InputError
from vcproofs.marking.exercises import ExerciseSet
from vcproofs.runner.derivation_files import lines_for
from vcproofs.runner.pool import Pool

GRADES = "grades.csv"


@dataclass(frozen=True)
class Job:
    submissions: Path
    out: Path
    roster: Path | None = None
    column: str | None = None
    due: str | None = None
    late_penalty: float = 0
    layout: str | None = None
    skip_drafts: bool = False
    derivations: bool = False


def grade(exercises: ExerciseSet, job: Job, pool: Pool, progress: Progress) -> Summary:
    """Whatever can be wrong with the input is found before the folder is touched."""
    if job.out.resolve() == job.submissions.resolve():
        raise InputError(f"{job.out}: holds the submissions. Choose another folder for --out.")
    if job.roster and job.roster.resolve() in [(job.out / name).resolve() for name in (GRADES, gradebooks.NAME)]:
        raise InputError(f"{job.roster}: is a file that this run writes. Give --roster a copy under another name.")
    due = read_deadline(job.due) if job.due else None
    overrides = read_overrides(job.out / overrides_file.NAME, exercises)
    roster = read_roster(job.roster) if job.roster else None
    gradebook = gradebooks.gradebook_in(roster, exercises.title, job.column) if roster else None
    index = Index(roster) if roster else None
    own_files = [job.out, *filter(None, [job.roster]), *(Path(each.file) for each in exercises.values())]
    with ExitStack() as stack:
        download = read_download(job.submissions, exercises, due, own_files, stack, layout=job.layout, roster=index)
        if index:
            link(index, download)
        _check_options(job, download, roster)
        submissions = counting(download, due, overrides.extensions, job.skip_drafts)
        overrides.match_up(exercises, submissions)
        run = _Run(exercises, stack.enter_context(opened_folder(job.out)), overrides, pool, job.derivations)
        run.notices += [*download.notices, *_cautions(job, download, roster, any(each.late for each in submissions))]
        for done, submission in enumerate(submissions, 1):
            run.add(paper_of(submission, exercises))
            progress("Reading submissions", done, len(submissions))
        run.notices += borrowed_ids(submissions, run.made_out_to, index)
        checked = run.checker.check(progress)
        run.checker.draw(progress)
        run.write_marks(job.late_penalty, progress)
        if gradebook:
            run.write_gradebook(gradebook)
        run.write_review()
        missing = roster.missing(run.made_out_to) if roster else []
        return Summary(run.write_report(download.kind, missing), checked, bool(gradebook), job.derivations)


def _tells_drafts(download: Download, roster: Roster | None) -> bool:
    return download.tells_drafts or (roster is not None and roster.kind == "moodle")


def _check_options(job: Job, download: Download, roster: Roster | None) -> None:
    if job.late_penalty and not (job.due or download.kind == "canvas" or (roster and roster.says_late)):
        raise InputError(
            "--late-penalty: nothing says whose work is late. That takes --due with Gradescope or a form,"
            " a download from Canvas, or Moodle's grading worksheet in English as the --roster."
        )
    if job.skip_drafts and not _tells_drafts(download, roster):
        raise InputError(
            "--skip-drafts: nothing says whose work is a draft."
            " That takes Moodle's grading worksheet as the --roster, or a Moodle quiz's responses with their times."
        )


def _cautions(job: Job, download: Download, roster: Roster | None, is_any_late: bool) -> Iterator[Notice]:
    """What a platform does that no file of its own shows."""
    if download.kind == "canvas" and job.late_penalty and is_any_late:
        message = "If the Canvas course has a late policy, that deducts again from the marks that you import."
        yield Notice("late-policy", f"{message} Use either the policy or --late-penalty.")
    if download.kind == "moodle" and not _tells_drafts(download, roster):
        message = "Moodle's download has drafts in it too, and they are graded."
        yield Notice("drafts", f"{message} To have them named, give the grading worksheet as the --roster.")


class _Run:
    def __init__(
        self,
        exercises: ExerciseSet,
        folder: Folder,
        overrides: overrides_file.Overrides,
        pool: Pool,
        keeps_derivations: bool,
    ) -> None:
        self.exercises, self.folder, self.overrides = exercises, folder, overrides
        self.keeps_derivations = keeps_derivations
        self.notices: list[Notice] = []
        self.warnings: list[Notice] = []  # kept for last, since a whole class may have one each
        self.made_out_to: dict[str, tuple[str, ...]] = {}
        self.papers = Spool(folder.store, "papers")
        self.checker = Checker(exercises, folder.store, pool, keeps_derivations)
        self.tally = Tally(exercises, folder.store)
        self.pages = Pages(exercises.title, exercises, self.checker.picture)

    def add(self, paper: Paper) -> None:
        self.papers.add(paper.student, paper)
        self.checker.add(paper)
        self.made_out_to[paper.student] = paper.made_out_to
        self.notices += [Notice("unread-file", f"{paper.student}: {why}") for why in paper.unread]
        self.warnings += [Notice("sheet-warning", f"{paper.student}: {warning}") for warning in paper.warnings]

    def _marks(self, paper: Paper) -> Iterator[Mark]:
        store, student = self.folder.store, paper.student
        earlier = store.last_overridden(student)
        for answer in paper.answers:
            found = (self.overrides.find(student, answer.exercise, code) for code in (answer.code, *answer.other_codes))
            override = next(filter(None, found), None)
            answer = replace(answer, code=override.code) if override else answer
            before = earlier.get(answer.exercise)
            if override and before != answer.code:
                store.note_overridden(student, answer.exercise, answer.code)
            elif not override and before and self.overrides.find(student, answer.exercise, before):
                message = f"{student}: the answer to `{answer.exercise}` has changed, so override {before} has lapsed."
                self.notices.append(Notice("lapsed-override", message))
            yield Mark(answer, self.checker.result(paper, answer), override)

    def write_marks(self, late_penalty: float, progress: Progress) -> None:
        with self.folder.writing(GRADES) as table, self.folder.writing("results.jsonl") as results:
            grades = csv.writer(table, lineterminator="\n")
            grades.writerow(["student", *self.exercises, *["late penalty"] * bool(late_penalty), "total"])
            count = len(self.papers)
            for done, (student, paper) in enumerate(self.papers.items(), 1):
                graded = Graded(paper, tuple(self._marks(paper)), late_penalty)
                scores = [result.score for result in graded.marked.results]
                penalty = [graded.penalty if graded.is_complete else None] * bool(late_penalty)
                grades.writerow([inert(student), *map(numeral, (*scores, *penalty, graded.total))])
                results.write(json.dumps(graded.to_json()) + "\n")
                stem = self.folder.stem_for(student)
                with self.folder.writing(page := f"feedback/{stem}.html") as stream:
                    stream.writelines(self.pages.feedback(graded))
                if self.keeps_derivations:
                    self._write_derivations(graded, stem)
                self.tally.add(graded, page)
                progress("Writing feedback", done, count)

    def _write_derivations(self, graded: Graded, stem: str) -> None:
        """Those of the checker's own verdicts, whatever an override has made of the marks."""
        answers = ((self.checker.with_derivation(each.answer, each.checked), each.answer.text) for each in graded.marks)
        with self.folder.writing(f"{DERIVATIONS}/{stem}.jsonl") as stream:
            stream.writelines(lines_for(answers, graded.paper.student))

    def write_gradebook(self, gradebook: gradebooks.Gradebook) -> None:
        totals = {row.student: row.total for row in self.tally.rows}
        with self.folder.writing(gradebooks.NAME, gradebook.dialect.saving.encoding) as stream:
            self.notices[:0] = gradebook.write(stream, totals, self.tally.max_score)

    def write_review(self) -> None:
        folder, tally = self.folder, self.tally
        entries = (
            blank_entry(group.mark.answer, group.mark.checked, group.students)
            for group in tally.review_list()
            if group.mark.answer.code not in self.overrides.listed
        )
        if addition := addition_to(folder.path / overrides_file.NAME, entries):
            folder.append(overrides_file.NAME, addition)
        with folder.writing("review.html") as stream:
            stream.writelines(self.pages.render("review", tally=tally))

    def write_report(self, source: str, missing: list[str]) -> dict[str, object]:
        folder, tally = self.folder, self.tally
        notices = [*self.overrides.unused(self.exercises), *self.notices, *self.warnings]
        if not self.keeps_derivations and any(name.startswith(DERIVATIONS) for name in folder.store.written_names()):
            message = f"{DERIVATIONS}/ is removed, since it would go out of date. Give --derivations to have it back."
            notices.insert(0, Notice("derivations-removed", message))
        with folder.writing("report.html") as stream:
            overview = content_of(self.exercises.title, source, tally, missing, [*folder.notices, *notices])
            stream.writelines(self.pages.render("report", tally=tally, summary=overview))
        # Writing the report may have set an edited one aside, which is one more notice.
        content = content_of(self.exercises.title, source, tally, missing, [*folder.notices, *notices])
        with folder.writing(SUMMARY) as stream:
            stream.write(json.dumps(content, indent=2) + "\n")
        folder.remove_stale()
        return content
