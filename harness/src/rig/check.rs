//! Checks on codes, numbers and text. Each makes one line of the snapshot.

use super::{Answer, Made, Refusal, Rig, Seen, lifecycle::state};
use crate::{
    cl::{
        codes,
        trace::{self, Origin, Step},
    },
    execute::protocol::Message,
    outcome::{CheckResult, Line, Verdict},
    worker,
};
use serde::{Deserialize, Serialize};

/// Something to check: the code of an `&Answer`, a [`Seen`] integer, a plain integer or a `bool`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Value {
    pub(crate) number: i128,
    pub(crate) style: Style,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Style {
    Number,
    Truth,
    Code,
    Status,
}

impl Value {
    pub fn number(self) -> i128 {
        self.number
    }

    pub(super) fn status(self) -> Self {
        Self { style: Style::Status, ..self }
    }
}

impl Style {
    pub(crate) fn show(self, number: i128) -> String {
        match (self, number) {
            (Self::Truth, _) => (number != 0).to_string(),
            (Self::Code, _) => codes::describe(number as i32),
            (Self::Status, 0..=3) => {
                format!("{} ({number})", codes::STATUSES[number as usize])
            }
            _ => number.to_string(),
        }
    }
}

impl From<Refusal> for Value {
    fn from(refusal: Refusal) -> Self {
        Self { number: refusal.code().into(), style: Style::Code, origin: Origin::Code(refusal.0.id) }
    }
}

impl<T: Made> From<&Answer<T>> for Value {
    fn from(answer: &Answer<T>) -> Self {
        match answer {
            Ok(made) => Self { number: 0, style: Style::Code, origin: Origin::Code(made.made_by()) },
            Err(refusal) => Self::from(*refusal),
        }
    }
}

impl<T: Into<Value>> From<Seen<T>> for Value {
    fn from(seen: Seen<T>) -> Self {
        Self { origin: seen.origin, ..seen.value.into() }
    }
}

macro_rules! plain_values {
    ($style:ident: $($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self { number: value as i128, style: Style::$style, origin: Origin::Computed }
            }
        }
    )*};
}
plain_values!(Number: i8, u8, i16, u16, i32, u32, i64, u64, usize);
plain_values!(Truth: bool);

/// What a value should be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expectation {
    OneOf(Vec<Value>),
    Not(Value),
    AtLeast(Value),
    AtMost(Value),
    Negative,
}

impl Expectation {
    /// The values that it names.
    pub(crate) fn bounds(&self) -> &[Value] {
        match self {
            Self::OneOf(values) => values,
            Self::Not(value) | Self::AtLeast(value) | Self::AtMost(value) => std::slice::from_ref(value),
            Self::Negative => &[],
        }
    }

    fn holds_for(&self, number: i128) -> bool {
        match self {
            Self::OneOf(values) => values.iter().any(|value| value.number == number),
            Self::Not(value) => number != value.number,
            Self::AtLeast(value) => number >= value.number,
            Self::AtMost(value) => number <= value.number,
            Self::Negative => number < 0,
        }
    }

    pub(crate) fn describe(&self, style: Style) -> String {
        let show = |value: &Value| style.show(value.number);
        match self {
            Self::OneOf(values) => values.iter().map(show).collect::<Vec<_>>().join(" or "),
            Self::Not(value) => format!("anything but {}", show(value)),
            Self::AtLeast(value) => format!("at least {}", show(value)),
            Self::AtMost(value) => format!("at most {}", show(value)),
            Self::Negative => "a negative value".into(),
        }
    }
}

/// Adds a line to the outcome.
pub(super) fn find(label: &str, verdict: Verdict, text: &str, evidence: impl FnOnce() -> Option<String>) {
    let check = CheckResult { verdict, line: Line::new(label, text) };
    if verdict == Verdict::Fail {
        trace::record_fault(|| Step::Failed(label.into()));
    }
    if !state().checks.add(&check) {
        return;
    }
    worker::send(&Message::Checked(check));
    if let Some(evidence) = evidence() {
        Rig(()).evidence(format!("{label}: {evidence}"));
    }
}

pub(super) fn verdict(held: bool, judged: bool) -> Verdict {
    match (judged, held) {
        (false, _) => Verdict::Observed,
        (true, true) => Verdict::Pass,
        (true, false) => Verdict::Fail,
    }
}

#[must_use = "say what the value should be"]
pub struct Check<'a> {
    label: &'a str,
    value: Value,
    judged: bool,
    varies: bool,
}

#[must_use = "say what the text should be"]
pub struct TextCheck<'a> {
    label: &'a str,
    text: &'a Seen<String>,
    judged: bool,
}

impl Rig {
    /// `rig.check("read", &answer).is(CL_INVALID_VALUE)`.
    pub fn check(self, label: &str, value: impl Into<Value>) -> Check<'_> {
        Check { label, value: value.into(), judged: true, varies: false }
    }

    /// Records a value that the specification leaves open, which makes the case `observed`.
    /// It must be the same in every run and on every host.
    pub fn observe(self, label: &str, value: impl Into<Value>) {
        let value = value.into();
        trace::record(|| Step::Observe(value.origin));
        self.observe_text(label, &value.style.show(value.number));
    }

    /// As [`Rig::observe`], in the case's own words.
    pub fn observe_text(self, label: &str, text: &str) {
        find(label, Verdict::Observed, text, || None);
    }

    pub fn check_text<'a>(self, label: &'a str, text: &'a Seen<String>) -> TextCheck<'a> {
        TextCheck { label, text, judged: true }
    }
}

impl Check<'_> {
    /// Only observes the value unless the rule applies, as in `rig.version() >= Version(3, 1)`.
    pub fn judged_if(self, judged: bool) -> Self {
        Self { judged, ..self }
    }

    /// Keeps the numbers out of the snapshot, because they depend on the run or the host.
    pub fn varies(self) -> Self {
        Self { varies: true, ..self }
    }

    pub fn is(self, expected: impl Into<Value>) -> bool {
        self.is_one_of([expected])
    }

    pub fn succeeds(self) -> bool {
        self.is(crate::cl::constants::CL_SUCCESS)
    }

    pub fn is_one_of(self, expected: impl IntoIterator<Item = impl Into<Value>>) -> bool {
        self.meets(Expectation::OneOf(expected.into_iter().map(Into::into).collect()))
    }

    pub fn is_not(self, unwanted: impl Into<Value>) -> bool {
        self.meets(Expectation::Not(unwanted.into()))
    }

    pub fn is_at_least(self, bound: impl Into<Value>) -> bool {
        self.meets(Expectation::AtLeast(bound.into()))
    }

    pub fn is_at_most(self, bound: impl Into<Value>) -> bool {
        self.meets(Expectation::AtMost(bound.into()))
    }

    pub fn is_negative(self) -> bool {
        self.meets(Expectation::Negative)
    }

    /// Records the check, and says whether it held.
    fn meets(self, expectation: Expectation) -> bool {
        let Self { label, value, judged, varies } = self;
        let held = expectation.holds_for(value.number);
        let seen = value.style.show(value.number);
        let contrast = format!("{seen}, expected {}", expectation.describe(value.style));
        // The one right code does not vary, though the wrong ones may.
        let is_the_code = held
            && value.style == Style::Code
            && matches!(&expectation, Expectation::OneOf(codes) if codes.len() == 1);
        let varies = varies && !is_the_code;
        let text = match (held, judged) {
            _ if varies || held && judged && value.style == Style::Number => summary(held, judged),
            (false, true) => &contrast,
            _ => &seen,
        };
        trace::record(|| match judged {
            true => Step::Check { label: label.into(), value, expectation },
            false => Step::Observe(value.origin),
        });
        find(label, verdict(held, judged), text, || (varies && !held).then(|| contrast.clone()));
        held
    }
}

impl TextCheck<'_> {
    pub fn judged_if(self, judged: bool) -> Self {
        Self { judged, ..self }
    }

    pub fn is(self, expected: &str) -> bool {
        let held = **self.text == expected;
        self.judge(held, expected, true)
    }

    pub fn contains(self, expected: &str) -> bool {
        let held = self.text.contains(expected);
        self.judge(held, expected, false)
    }

    fn judge(self, held: bool, expected: &str, whole: bool) -> bool {
        let Self { label, text, judged } = self;
        if judged {
            trace::record(|| Step::CheckText {
                label: label.into(),
                origin: text.origin,
                expected: expected.into(),
                whole,
            });
        }
        let relation = if whole { "" } else { "to contain " };
        let evidence = || (!held).then(|| format!("expected {relation}{expected:?}, got {:?}", **text));
        find(label, verdict(held, judged), summary(held, judged), evidence);
        held
    }
}

/// What the snapshot says of data, whose wrong values need not repeat.
pub(super) fn summary(held: bool, judged: bool) -> &'static str {
    match (held, judged) {
        (true, _) => "as expected",
        (false, true) => "wrong",
        (false, false) => "otherwise",
    }
}
