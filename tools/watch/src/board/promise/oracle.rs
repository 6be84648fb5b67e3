//! Made-up files and solvers, and what is true of them. The truth never comes from the judge.

use std::collections::BTreeSet;

use fastrand::Rng;
use judge::{Facts, Offer, RunKey};
use launcher::snapshot::Snapshot;
use store::calendar::Puzzle;
use store::records::Run;
use store::verdicts::Verdict;

use crate::board::tests::{example, run};

/// Some words from each kind of question.
pub const CAUSES: [&str; 11] = [
    "not the input",
    "read the setting",
    "fails",
    "not finished",
    "was not tried",
    "its star",
    "on record",
    "has also",
    "example's answer",
    "real answers",
    "part 1's",
];

pub const FILES: u8 = 8;
/// An unsteady solver now and then ends its answer with this.
pub const VARIED: char = 'x';

/// Each flaw is rare, and there are few versions, so that earlier ones often come back.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Program {
    version: u8,
    pub hangs_on_examples: bool,
    pub is_unsteady: bool,
    ignores_its_input: bool,
    is_negative: bool,
    has_twin_parts: bool,
}

impl Program {
    pub fn source(self) -> Snapshot {
        let Self { hangs_on_examples, is_unsteady, ignores_its_input, .. } = self;
        let flaws = [
            hangs_on_examples,
            is_unsteady,
            ignores_its_input,
            self.is_negative,
            self.has_twin_parts,
        ];
        let bytes = flaws.map(u8::from).into_iter().chain([self.version]).collect();
        Snapshot([("lib.rs".into(), Some(bytes))].into())
    }

    /// Without a flaw, any change of the source, the part, the text or the setting changes the answer.
    fn solve(self, part: u8, length: usize, row: Option<&str>) -> String {
        let (length, row) =
            if self.ignores_its_input { (EXAMPLE.len(), None) } else { (length, row) };
        let (sign, part) =
            (if self.is_negative { "-" } else { "" }, if self.has_twin_parts { 1 } else { part });
        format!("{sign}{part}{}{length}{}", self.version, row.unwrap_or("9"))
    }

    /// Only part 1 admits to reading a setting, and only `row`.
    pub fn run(self, RunKey { part, text, settings, .. }: &RunKey) -> Option<Run> {
        let answer = self.solve(*part, text.len(), settings.get("row").map(String::as_str));
        let mut run = run(*part, &answer);
        run.settings_read.extend((*part == 1).then(|| "row".to_owned()));
        (!self.hangs_on_examples || **text != *EXAMPLE).then_some(run)
    }
}

const EXAMPLE: &str = "example";

#[derive(Default)]
pub struct Files {
    pub program: Program,
    /// The characters that have been cut off the download.
    cut: usize,
    setting: Option<&'static str>,
    /// The program whose answers the example has on record, and whether those are a guess.
    example: Option<(Program, bool)>,
    has_misnamed: bool,
    has_odd_record: bool,
    pub stars: [Option<String>; 2],
    pub wrong: BTreeSet<(u8, String)>,
    pub wait_until: u64,
    /// Each part's answers for the input, since the last save of anything that bears on them.
    pub given: BTreeSet<(u8, String)>,
    said: Vec<(u8, String, Verdict)>,
}

impl Files {
    pub fn save(&mut self, file: u8, random: &mut Rng) {
        let (version, mut rare) = (random.u8(..2), || random.u8(..6) == 0);
        let before = (self.program, self.cut, self.setting);
        match file {
            0..3 => {
                self.program = Program {
                    version,
                    hangs_on_examples: rare(),
                    is_unsteady: rare(),
                    ignores_its_input: rare(),
                    is_negative: rare(),
                    has_twin_parts: rare(),
                }
            }
            3 => self.cut = usize::from(rare()) * usize::from(version + 1),
            4 => self.setting = [None, Some("row"), Some("rwo")][random.usize(..3)],
            5 => (self.has_misnamed, self.has_odd_record) = (rare(), rare()),
            _ => self.example = (!rare()).then(|| (self.program, rare())),
        }
        self.given.retain(|_| before == (self.program, self.cut, self.setting));
    }

    /// Lets an unsteady solver give another answer for the input, until its part has a star.
    pub fn vary(&mut self, program: Program, key: &RunKey, run: &mut Run, random: &mut Rng) {
        let Ok(answer) = &mut run.answer else { return };
        if program.is_unsteady
            && *key.text != *EXAMPLE
            && self.stars[usize::from(key.part) - 1].is_none()
        {
            answer.extend((random.u8(..10) < 4).then_some(VARIED));
        }
        let is_input = *key.text == "input"[self.cut..] && key.settings.keys().eq(self.setting);
        self.given
            .extend((program == self.program && is_input).then(|| (key.part, answer.clone())));
    }

    pub fn hear(&mut self, part: u8, answer: &str, verdict: Verdict, wait_until: u64) {
        self.wait_until = wait_until;
        self.said.push((part, answer.to_owned(), verdict));
        match verdict {
            Verdict::Right => self.stars[usize::from(part) - 1] = Some(answer.to_owned()),
            Verdict::Wrong => drop(self.wrong.insert((part, answer.to_owned()))),
            _ => {}
        }
    }

    pub fn facts(&self) -> Facts {
        let mut facts = Facts::blank(Puzzle { year: 2022, day: 4 });
        let setting = self.setting.map(|name| format!("set {name}: 4\n")).unwrap_or_default();
        let record = if self.has_odd_record { "part1: 77\npart2: 88" } else { "" };
        facts.source = self.program.source();
        facts.input = example("input", &(setting + record));
        (facts.input.text, facts.is_input_edited) = ("input"[self.cut..].into(), self.cut > 0);
        if let Some((program, is_guess)) = self.example {
            let entry = |part| {
                let answer = program.solve(part, EXAMPLE.len(), None);
                let guess =
                    format!("# Guessed from the page as {answer}. Correct it if it is wrong.");
                format!("{}\npart{part}: {answer}\n", if is_guess { &guess } else { "" })
            };
            facts.examples.push(example(EXAMPLE, &(entry(1) + &entry(2))));
        }
        facts.misnamed.extend(self.has_misnamed.then(|| "example_2.txt".to_owned()));
        for (part, answer, verdict) in &self.said {
            facts.input.answers.verdicts.take_note(*part, answer, *verdict, self.wait_until);
        }
        facts
    }

    pub fn answer(&self, part: u8) -> String {
        let row = self.setting.filter(|name| *name == "row").map(|_| "4");
        self.program.solve(part, "input".len() - self.cut, row)
    }

    /// The questions that a post of this offer calls for.
    pub fn causes(&self, offer: &Offer) -> BTreeSet<&'static str> {
        let (program, part, answer) = (self.program, offer.part, offer.answer.clone().unwrap());
        let on_example = |program: Program| program.solve(part, EXAMPLE.len(), None);
        let expected = self.example.map(|(writer, _)| on_example(writer));
        let (is_tried, hangs) = (expected.is_some(), program.hangs_on_examples);
        let is_copied = expected.as_ref() == Some(&answer);
        let holds = [
            self.cut > 0,
            self.setting == Some("rwo"),
            is_tried && !hangs && expected != Some(on_example(program)),
            is_tried && hangs,
            self.has_misnamed,
            self.stars[2 - usize::from(part)]
                .as_ref()
                .is_some_and(|star| *star != self.answer(3 - part)),
            self.has_odd_record,
            self.given.iter().any(|(own, given)| *own == part && *given != answer),
            is_copied,
            program.is_negative && !is_copied && !answer.ends_with(VARIED),
            part == 2 && self.stars[0].as_ref() == Some(&answer),
        ];
        CAUSES.into_iter().zip(holds).filter(|(_, holds)| *holds).map(|(cause, _)| cause).collect()
    }
}
