use super::loss::Loss;
use crate::error::WriteError;
use crate::format::Format;
use crate::league;
use crate::psq::{DEFAULT_STATUS, Details, UNKNOWN_NAME, is_header, resembles_move};
use crate::record::{Extras, Record};
use crate::text::trim;
use kinarow_core::Player;
use std::fmt::Write;

pub(super) fn write(record: &Record, losses: &mut Vec<Loss>) -> Result<String, WriteError> {
    record.check_bare_start(Format::Psq)?;
    let details = match &record.extras {
        Extras::Psq(details) => details,
        _ => &Details::default(),
    };
    let size = record.rules.size();
    let mut text = format!("Piskvorky {size}, {}\r\n", details.seats);
    for (index, mv) in record.moves.iter().enumerate() {
        let cell = mv.cell().ok_or(WriteError::Pass(Format::Psq))?;
        let time = details.times.get(index).unwrap_or(&0);
        _ = write!(text, "{},{},{time}\r\n", cell.col + 1, size.height() - cell.row);
    }

    let lines = Player::ALL.map(|player| record.stated_name(player).map(name_line));
    losses.extend((lines != record.names).then_some(Loss::Names));
    for (prefix, player) in details.seats.prefixes().into_iter().zip(details.seats.players()) {
        _ = write!(text, "{prefix}{}\r\n", lines[player].as_deref().unwrap_or(UNKNOWN_NAME));
    }
    _ = write!(text, "{}\r\n", details.status.unwrap_or(DEFAULT_STATUS));

    let is_guess = record.is_rule_a_guess();
    let own_league = league::name(record.rules).filter(|_| !is_guess);
    let (number, kept) = details.league.as_ref().map_or((0, None), |(n, name)| (*n, Some(&**name)));
    // The file's league stays, unless it would now say the wrong rule, or make the file look binary.
    let league = kept
        .filter(|&name| league::rules(name).map_or(is_guess, |its| league::name(its) == own_league))
        .filter(|name| !name.contains(char::is_control));
    if let Some(name) = league.or(own_league) {
        _ = write!(text, "{number},{name}\r\n");
    }
    losses.extend((own_league.is_none() && !is_guess).then_some(Loss::Rules(record.rules)));
    losses.extend((league != kept).then_some(Loss::Details));
    Ok(text)
}

/// The name, changed as little as it takes for its line to be read as a name.
fn name_line(name: &str) -> String {
    let line = name.replace(char::is_control, " ");
    let line = trim(&line);
    if resembles_move(line) || is_header(line) || line == UNKNOWN_NAME || line.is_empty() {
        format!("'{}'", line.replace(',', ";"))
    } else {
        line.into()
    }
}
