//! Notify spans: pairs of animation signals named `Name.begin` and `Name.end`.

use super::Event;
use serde::{Deserialize, Serialize};

/// A named stretch of a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The signals' name without its ending.
    pub name: String,
    /// Clip time at which it begins.
    pub begin: f32,
    /// Clip time at which it ends.
    pub end: f32,
}

/// Announces a playing clip's spans. They come from clip time, so no tick can skip one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OpenSpans {
    begun: usize,
    open: Vec<usize>,
}

impl OpenSpans {
    /// Begins and ends, in order, every span up to a clip time.
    pub fn advance(&mut self, spans: &[Span], time: f32, events: &mut Vec<Event>) {
        while let Some(span) = spans.get(self.begun).filter(|span| span.begin <= time) {
            self.end_by(spans, span.begin, events);
            events.push(Event::SpanBegan(span.name.clone()));
            self.open.push(self.begun);
            self.begun += 1;
        }
        self.end_by(spans, time, events);
    }

    /// Ends every span that has begun.
    pub fn close(&mut self, spans: &[Span], events: &mut Vec<Event>) {
        self.end_by(spans, f32::INFINITY, events);
    }

    fn end_by(&mut self, spans: &[Span], time: f32, events: &mut Vec<Event>) {
        let ended = self.open.extract_if(.., |index| spans.get(*index).is_none_or(|span| span.end <= time));
        events.extend(ended.filter_map(|index| Some(Event::SpanEnded(spans.get(index)?.name.clone()))));
    }
}
