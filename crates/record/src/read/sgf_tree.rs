//! Reads what an SGF game has beside its main line: variations, comments, marks, an opening's steps, and
//! the properties that we do not know.

use super::leftover;
use crate::record::Record;
use crate::sgf::{
    BLOCKED, END, MARKS, Name, OPENING, Property, SETTINGS, STEP, Source, Token, Tokens, claim,
};
use crate::text::trim;
use crate::tree::main_moves;
use crate::warning::Warning;
use kinarow_core::{Board, Choice, GameTree, Opening, Step};
use std::iter::Peekable;

/// Gives a record that has its main line the rest of its tree.
pub(super) fn read(source: &Source<'_>, record: &mut Record) {
    let Ok(start) = record.start() else { return };
    let plain = GameTree::from_start(start);
    let opened = record.setting(OPENING).and_then(|words| {
        let mut words = words.split_whitespace();
        let tree = plain.clone().with_opening(words.next()?.parse::<Opening>().ok()?).ok()?;
        let choices: Vec<Choice> = words.rev().map(str::parse).collect::<Result<_, _>>().ok()?;
        let built = Builder::new(source, tree, choices, record).build();
        (main_moves(&built.tree).count() == record.moves.len()).then_some(built)
    });
    if opened.is_some() {
        record.settings.remove(OPENING);
    } else if let Some(words) = record.setting(OPENING) {
        record.warnings.push(Warning::Skipped(format!("{OPENING}={words}")));
    }
    let built = opened.unwrap_or_else(|| Builder::new(source, plain, Vec::new(), record).build());
    // `RE` has the last word, since other programs know only that.
    if let Some(ending) =
        built.tree.last().ending().filter(|ending| Some(ending.claim) == record.claim)
    {
        record.set_ending(Some(ending));
    }
    record.warnings.extend(built.refusals);
    record.keep(built.tree);
}

/// Whether a record has a field for this property of the main line.
pub(super) fn is_in_record(name: Name<'_>) -> bool {
    let is_info = matches!(
        &name.key(),
        b"FF" | b"GM" | b"CA" | b"SZ" | b"RU" | b"PB" | b"PW" | b"RE" | b"EV" | b"DT"
    );
    is_info || is_setup(name) || name.is(SETTINGS)
}

/// Whether a tree's node has a field for this property.
pub(super) fn is_in_node(name: Name<'_>) -> bool {
    name.mover().is_some()
        || matches!(&name.key(), b"C " | b"TE" | b"BM" | b"IT" | b"DO")
        || name.is(STEP)
        || name.is(END)
}

/// Whether a property draws on the board, so that even at the root it is about the node and not the game.
pub(super) fn is_markup(name: Name<'_>) -> bool {
    matches!(&name.key(), b"LB" | b"MA" | b"TR" | b"SQ" | b"CR" | b"AR" | b"LN" | b"SL" | b"DD")
}

fn is_setup(name: Name<'_>) -> bool {
    matches!(&name.key(), b"AB" | b"AW" | b"AE" | b"PL") || name.is(BLOCKED)
}

struct Builder<'a> {
    source: &'a Source<'a>,
    tokens: Peekable<Tokens<'a>>,
    tree: GameTree,
    /// For each open bracket: the cursor's depth, and how much of the `setup` came before it.
    forks: Vec<(usize, usize)>,
    /// The main line's set-up stones.
    setup: Vec<Property<'a>>,
    /// How many of those the line in hand has.
    setup_here: usize,
    /// The nodes with no step that began the line in hand. They go with its first step.
    waiting: Option<Vec<Vec<Property<'a>>>>,
    /// `None` until the main line has ended.
    main_line: Option<Vec<Step>>,
    /// Little Golem's last stone may not be among them.
    main_moves: usize,
    /// Version 1's choices, the next one last.
    choices: Vec<Choice>,
    refusals: Vec<Warning>,
}

impl<'a> Builder<'a> {
    fn new(source: &'a Source<'a>, tree: GameTree, choices: Vec<Choice>, record: &Record) -> Self {
        Self {
            source,
            tokens: source.tokens().peekable(),
            tree,
            forks: Vec::new(),
            setup: Vec::new(),
            setup_here: 0,
            waiting: None,
            main_line: None,
            main_moves: record.moves.len(),
            choices,
            refusals: Vec::new(),
        }
    }

    fn build(mut self) -> Self {
        let mut is_root = true;
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Open => {
                    self.annotate_waiting();
                    self.waiting = (!is_root).then(Vec::new);
                    self.forks.push((self.tree.cursor().depth(), self.setup_here));
                }
                Token::Close => self.close(),
                _ => {
                    let mut node = Property::take_all(&mut self.tokens);
                    if is_root {
                        // The rest is about the whole game, and is the record's.
                        node.retain(|property| {
                            let name = property.name;
                            is_in_node(name) || is_markup(name) || is_setup(name)
                        });
                    }
                    self.node(node, std::mem::take(&mut is_root));
                }
            }
        }
        _ = self.tree.go_to(self.main_line.take().unwrap_or_default());
        self.tree.end_here();
        self
    }

    fn close(&mut self) {
        self.annotate_waiting();
        self.main_line.get_or_insert_with(|| self.tree.path());
        let (depth, setup_here) = self.forks.pop().unwrap_or_default();
        self.tree.back_to(depth);
        self.setup_here = setup_here;
    }

    fn node(&mut self, mut node: Vec<Property<'a>>, is_root: bool) {
        if self.main_line.is_none() {
            self.setup.extend(
                node.iter().filter(|property| matches!(&property.name.key(), b"AB" | b"AW")),
            );
            self.setup_here = self.setup.len();
            node.retain(|property| !is_in_record(property.name));
        }
        match self.play(&node) {
            Ok(0) if let Some(waiting) = &mut self.waiting => waiting.push(node),
            Ok(steps) => {
                self.annotate(&node, steps == 0 && !is_root);
                self.annotate_waiting();
                if self.main_line.is_none() && !self.tree.choices().is_empty() {
                    _ = self.choices.pop().map(|choice| self.tree.play(choice));
                }
            }
            Err(cause) => self.keep_as_text(node, cause),
        }
    }

    /// Plays all of a node's steps or none, and says how many they are.
    fn play(&mut self, node: &[Property<'_>]) -> Result<usize, String> {
        let places_stones =
            |property: &Property<'_>| property.name.is_play() && is_setup(property.name);
        if self.setup_here < self.setup.len() || node.iter().any(places_stones) {
            return Err("it has set-up stones of its own".into());
        }
        let (rules, mut turn) = (self.tree.board().rules(), self.tree.board().turn());
        let mut steps = Vec::new();
        for &Property { name, value } in node {
            let unread = || format!("{} is no move", crate::text::quote(&self.source.text(value)));
            if let Some(player) = name.mover() {
                for mv in self.source.moves(value, rules.size()).ok_or_else(unread)? {
                    if player != turn.player() {
                        return Err(format!(
                            "{} plays {mv} out of turn",
                            ["black", "white"][player]
                        ));
                    }
                    turn = turn.after(mv, rules);
                    steps.push(Step::Move(mv));
                }
            } else if name.is(STEP) && self.tree.opening().is_some() {
                steps.push(trim(&self.source.text(value)).parse().map_err(|_| unread())?);
            }
        }
        if steps.len() > 1 {
            if self.main_line.is_none() {
                steps.truncate(self.main_moves.saturating_sub(self.tree.game().moves().len()));
            }
            self.tree.add_variation(steps.iter().copied()).map_err(|cause| cause.to_string())?;
        }
        steps
            .iter()
            .try_for_each(|&step| self.tree.play(step))
            .map_err(|cause| cause.to_string())?;
        Ok(steps.len())
    }

    /// Says at the cursor what a node says. The unknown properties of one that `is_apart` stay a node of
    /// their own, since a node may have each only once.
    fn annotate(&mut self, node: &[Property<'_>], is_apart: bool) {
        let mut unknown = Vec::new();
        for &property @ Property { name, value } in node {
            let is_mark = |&&(_, own, emphasis): &&(_, &str, &str)| {
                name.is(own) && (emphasis == "2") == (value.trim_ascii() == b"2")
            };
            if name.is("C") {
                self.tree.add_comment(&self.source.text(value));
            } else if let Some(&(mark, ..)) =
                MARKS.iter().find(is_mark).filter(|_| self.tree.cursor().mark().is_none())
            {
                self.tree.set_mark(Some(mark));
            } else if name.is(END)
                && let Some(ending) = claim::parse_own(&self.source.text(value))
            {
                self.tree.set_ending(Some(ending));
            } else if name.mover().is_none() && !(name.is(STEP) && self.tree.opening().is_some()) {
                unknown.push(property);
            }
        }
        if !unknown.is_empty() {
            let text = self.tree.properties_mut();
            text.extend((is_apart || !text.is_empty()).then_some(';'));
            self.source.copy(&unknown, text);
        }
    }

    fn annotate_waiting(&mut self) {
        for node in self.waiting.take().unwrap_or_default() {
            self.annotate(&node, true);
        }
    }

    /// Keeps the rest of a line that cannot be played among the cursor's properties, so that it is written again.
    fn keep_as_text(&mut self, node: Vec<Property<'a>>, cause: String) {
        if self.main_line.is_some() {
            let after = self.tree.game().moves().len();
            leftover::add(&mut self.refusals, [Warning::Variation { after, cause }]);
        }
        let mut text = String::from("(");
        // The main line's stones will be written before this line, which branched off without them.
        for (index, stones) in self.setup[self.setup_here..].iter().enumerate() {
            text.extend([
                if index == 0 { ";AE[" } else { "[" },
                &self.source.decode(stones.value),
                "]",
            ]);
        }
        for node in self.waiting.take().into_iter().flatten().chain([node]) {
            text.push(';');
            self.source.copy(&node, &mut text);
        }
        let mut depth = 1;
        while depth > 0
            && let Some(token) = self.tokens.next()
        {
            let (sign, nesting) = match token {
                Token::Open => ('(', 1),
                Token::Close => (')', -1),
                _ => (';', 0),
            };
            depth += nesting;
            text.push(sign);
            self.source.copy(&Property::take_all(&mut self.tokens), &mut text);
        }
        *self.tree.properties_mut() += &text;
        self.close();
    }
}
