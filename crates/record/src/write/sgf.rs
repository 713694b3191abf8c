use crate::error::WriteError;
use crate::record::{Extras, Record};
use crate::sgf::{
    BLOCKED, Details, END, MARKS, OPENING, SETTINGS, STEP, Token, Tokens, claim, date,
    has_branches, opens_root, point, push_value, rule,
};
use crate::text::trim;
use kinarow_core::{
    Board, Cell, Ending, GameTree, Move, Node, Outcome, Player, Rules, Size, Step, Stones,
};
use std::fmt::Write;

pub(super) fn write(record: &Record) -> Result<String, WriteError> {
    let size = record.rules.size();
    if size.longer_side() > point::MAX_SIDE {
        return Err(WriteError::BoardTooLarge);
    }
    let mut sgf = Sgf { text: String::from("(;FF[4]GM[4]CA[UTF-8]"), size };
    sgf.game_info(record);
    sgf.set_up(record);
    // What `RE` cannot say, such as a draw by agreement, goes on the last node.
    let unsaid = record
        .ending()
        .filter(|&ending| claim::parse(claim::text(ending).as_bytes()) != Some(ending));
    if let Some(tree) = &record.tree {
        sgf.tree(tree, unsaid);
    } else {
        if let Extras::Comment(comment) = &record.extras {
            sgf.property("C", Some(comment));
        }
        let mut turn = record.start()?.turn();
        for &mv in &record.moves {
            sgf.text.push(';');
            sgf.step(turn.player(), mv.into());
            turn = turn.after(mv, record.rules);
        }
        sgf.property(END, unsaid.map(claim::own_text));
    }
    Ok(sgf.text + ")\n")
}

/// The file's own word, such as `RIF`, for as long as it would be read as the record's rules.
fn rule(record: &Record, details: &Details) -> Option<String> {
    let size = record.rules.size();
    let is_read_so = |word: &String| match rule::parse(trim(word), Rules::GOMOKU, Some(size)) {
        Ok(Some(rules)) => rules.with_size(size) == record.rules,
        Ok(None) => record.is_rule_a_guess() && !record.is_rule_assumed,
        Err(_) => false,
    };
    let stated = || (!record.is_rule_a_guess()).then(|| record.rules.to_string());
    details.rule.clone().filter(is_read_so).or_else(stated)
}

/// The file's own words, such as `W+Resign`, for as long as they say what the record claims.
fn result(record: &Record, details: &Details) -> Option<String> {
    // Other programs would take `B+Draw` for a win.
    let is_clear = |words: &String| record.claim != Some(Outcome::Draw) || !words.contains('+');
    let own =
        details.result.clone().filter(|words| claim::parse(words.as_bytes()) == record.ending());
    own.filter(is_clear).or_else(|| record.ending().map(claim::text))
}

struct Sgf {
    text: String,
    size: Size,
}

impl Sgf {
    fn game_info(&mut self, record: &Record) {
        _ = match (self.size.width(), self.size.height()) {
            (width, height) if width == height => write!(self.text, "SZ[{width}]"),
            (width, height) => write!(self.text, "SZ[{width}:{height}]"),
        };
        let details = match &record.extras {
            Extras::Sgf(details) => details,
            _ => &Details::default(),
        };
        self.property("RU", rule(record, details));
        for player in Player::ALL {
            self.property(["PB", "PW"][player], record.stated_name(player));
        }
        self.property("RE", result(record, details));
        let opening = record.tree.as_ref().and_then(|tree| tree.opening());
        let settings = record.settings.iter().map(|(key, value)| format!("{key}={value}"));
        self.property(
            SETTINGS,
            settings.chain(opening.map(|opening| format!("{OPENING}={opening}"))),
        );
        let pairing = || Player::ALL.map(|player| record.name(player).unwrap_or("?")).join(" vs ");
        self.property("GN", record.is_name_order_a_guess().then(pairing));
        self.property("EV", record.event());
        self.property("DT", record.date().map(date::standard));
        self.property("GC", &details.game_comment);
        self.kept(&details.properties, Part::OwnNode);
    }

    fn set_up(&mut self, record: &Record) {
        let Some(setup) = &record.setup else { return };
        for player in Player::ALL {
            for (index, cell) in setup.stones.stones(player).enumerate() {
                self.text += if index == 0 { ["AB", "AW"][player] } else { "" };
                self.point(Some(cell));
            }
        }
        for (index, cell) in record.blocked().enumerate() {
            self.text += if index == 0 { BLOCKED } else { "" };
            self.point(Some(cell));
        }
        self.property("PL", setup.to_move.map(|player| ["B", "W"][player]));
    }

    /// Writes all after the root's game info. `ending` is for the main line's last node.
    fn tree(&mut self, tree: &GameTree, ending: Option<Ending>) {
        enum Task<'a> {
            Node(Node<'a>),
            Text(&'static str),
            Unplayable(Node<'a>),
        }
        let mut tasks = vec![Task::Node(tree.root())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Text(text) => self.text += text,
                Task::Unplayable(node) => self.kept(node.properties(), Part::Branches),
                Task::Node(node) => {
                    self.node(node, if node == tree.last() { ending } else { node.ending() });
                    let has_unplayable = has_branches(node.properties());
                    let lines = node.children().len() + usize::from(has_unplayable);
                    // An empty node ends the main line, and leaves what follows as variations.
                    let is_cut = node == tree.last() && lines > 0;
                    let [open, close] = if lines > 1 || is_cut { ["\n(;", ")"] } else { [";", ""] };
                    tasks.extend(has_unplayable.then_some(Task::Unplayable(node)));
                    for child in node.children().rev() {
                        tasks.extend([Task::Text(close), Task::Node(child), Task::Text(open)]);
                    }
                    tasks.extend(is_cut.then_some(Task::Text("\n(;)")));
                }
            }
        }
    }

    fn node(&mut self, node: Node<'_>, ending: Option<Ending>) {
        if let Some((player, step)) = node.player().zip(node.step()) {
            self.step(player, step);
        }
        self.property("C", node.comment());
        if let Some((_, name, emphasis)) =
            MARKS.iter().find(|(mark, ..)| node.mark() == Some(*mark))
        {
            self.property(name, Some(emphasis));
        }
        self.property(END, ending.map(claim::own_text));
        self.kept(node.properties(), Part::OwnNode);
    }

    fn step(&mut self, player: Player, step: Step) {
        match step {
            Step::Move(mv) => {
                self.text += ["B", "W"][player];
                self.point(Move::cell(mv));
            }
            step => self.property(STEP, Some(step.to_string())),
        }
    }

    /// Writes a part of some kept properties. They go token by token, so that whatever a program has put
    /// there, the file stays sound and has the same game.
    fn kept(&mut self, properties: &str, part: Part) {
        let (mut depth, mut name, mut is_named) = (0, None, false);
        let mut tokens = Tokens::new(properties.as_bytes());
        while let Some(token) = tokens.next() {
            depth += usize::from(token == Token::Open);
            let is_wanted = (depth > 0) == (part == Part::Branches);
            match token {
                Token::Name(next) => {
                    (name, is_named) =
                        (Some(next).filter(|next| depth > 0 || !next.is_play()), false)
                }
                Token::Value(value) if is_wanted && let Some(name) = name => {
                    self.text.extend(name.letters().map(char::from).filter(|_| !is_named));
                    push_value(&mut self.text, &String::from_utf8_lossy(value));
                    is_named = true;
                }
                // A game's first property would open another game at the start of a variation.
                Token::Open
                    if is_wanted && opens_root(&properties.as_bytes()[tokens.start()..]) =>
                {
                    self.text += "\n(;"
                }
                Token::Open if is_wanted => self.text += "\n(",
                Token::Close if is_wanted && depth > 0 => self.text.push(')'),
                Token::Node if is_wanted => self.text.push(';'),
                _ => {}
            }
            depth = depth.saturating_sub(usize::from(token == Token::Close));
        }
        self.text.extend(std::iter::repeat_n(')', if part == Part::Branches { depth } else { 0 }));
    }

    /// No cell is a pass.
    fn point(&mut self, cell: Option<Cell>) {
        self.text.push('[');
        self.text.extend(cell.into_iter().flat_map(|cell| point::letters(cell, self.size)));
        self.text.push(']');
    }

    /// Writes a property of text, if it has any value.
    fn property(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, value) in values.into_iter().enumerate() {
            self.text += if index == 0 { name } else { "" };
            push_value(&mut self.text, &value.as_ref().replace('\\', r"\\"));
        }
    }
}

/// Of a node's kept properties.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// Those outside brackets.
    OwnNode,
    /// The variations that could not be played.
    Branches,
}
