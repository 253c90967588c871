//! Matches text against a pattern whose counts are known.

use std::collections::HashMap;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::{Anchored, Input, MatchKind};
use regex_syntax::hir::{self, Hir};

use super::compile::Pattern;
use super::node::{Counts, Node};
use super::positions::match_by_positions;

impl Node {
    fn hir(&self, counts: &Counts) -> Hir {
        let all = |parts: &[Node]| parts.iter().map(|part| part.hir(counts)).collect();
        match self {
            Self::Letter(class) => {
                let ranges = class.letters.iter().map(|&one| hir::ClassBytesRange::new(one, one));
                Hir::class(hir::Class::Bytes(hir::ClassBytes::new(ranges)))
            }
            Self::Sequence(parts) => Hir::concat(all(parts)),
            Self::Either(parts) => Hir::alternation(all(parts)),
            Self::Repeat(inner, count) => {
                let [min, max] = counts[*count].map(|count| u32::try_from(count).ok());
                let sub = inner.hir(counts).into();
                Hir::repetition(hir::Repetition { min: min.unwrap_or(0), max, greedy: true, sub })
            }
        }
    }
}

/// Matches texts against one pattern, and keeps the automata that it has built.
#[derive(Default)]
pub struct Matcher {
    automata: HashMap<Counts, (DFA, Cache)>,
    text_count: usize,
}

impl Matcher {
    /// The memory for one automaton, which is enough for a group repeated a million times.
    const BYTES: usize = 256 << 20;
    const MAX_AUTOMATA: usize = 64;
    /// Above this length, the counts that a text can reach make an automaton large.
    const LONG_TEXT: usize = 1000;
    /// This many texts do not repay the construction of an automaton.
    const FEW_TEXTS: usize = 16;

    /// `None` if the automaton would be too large.
    pub fn matches(&mut self, pattern: &Pattern, mut counts: Counts, text: &[u8]) -> Option<bool> {
        let root = &pattern.root;
        let [shortest, longest] = root.lengths(&counts);
        let has_empty_count = counts.iter().any(|[least, most]| least > most);
        if has_empty_count || !(shortest..=longest).contains(&text.len()) {
            return Some(false);
        }
        // An automaton has states for each repetition, which `[a-z]{1,1e6}` can do without.
        if let Some(class) = root.run() {
            return Some(class.contains_all(text));
        }
        self.text_count += 1;
        if (text.len() > Self::LONG_TEXT || self.text_count <= Self::FEW_TEXTS)
            && let Some(is_match) = match_by_positions(root, &counts, text)
        {
            return Some(is_match);
        }
        // Nor can a count matter that the text is too short to reach.
        for [least, most] in &mut counts {
            if *most >= text.len() {
                *most = usize::MAX;
            }
            *least = (*least).min(text.len() + 1);
        }
        if !self.automata.contains_key(&counts) {
            if self.automata.len() == Self::MAX_AUTOMATA || text.len() > Self::LONG_TEXT {
                self.automata.clear();
            }
            let dfa = Self::build(&root.hir(&counts))?;
            let cache = dfa.create_cache();
            self.automata.insert(counts.clone(), (dfa, cache));
        }
        let (dfa, cache) = self.automata.get_mut(&counts)?;
        let end = dfa.try_search_fwd(cache, &Input::new(text).anchored(Anchored::Yes)).ok()?;
        Some(end.is_some_and(|end| end.offset() == text.len()))
    }

    fn build(hir: &Hir) -> Option<DFA> {
        let config = thompson::Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(Self::BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(hir).ok()?;
        let config = DFA::config().match_kind(MatchKind::All).skip_cache_capacity_check(true);
        DFA::builder().configure(config).build_from_nfa(nfa).ok()
    }
}
