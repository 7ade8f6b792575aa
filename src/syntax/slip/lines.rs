//! Slips in the shape of a statement, or of a line of a game.

use super::{Scene, advise};
use crate::fault::{Fault, closest};
use crate::syntax::Rule;
use crate::syntax::token::{COMMANDS, GAME_WORDS, Kind};

impl Scene<'_> {
    /// The first word is out of place or misspelt.
    pub(super) fn first_word(&self) -> Option<Fault> {
        let word = self.first();
        if self.is_in_game {
            let message = format!("a line of a game cannot start with `{word}`");
            return match (word, closest(word, GAME_WORDS)) {
                _ if !self.line.is_empty() || GAME_WORDS.contains(&word) => None,
                ("game" | "claim" | "use", _) => advise(&message, "close the game with `}` first"),
                ("normal" | "misere" | "misère", _) => advise(&message, &format!("write `ending {word}`")),
                (_, Some(meant)) => Some(Fault::new(message).meaning(meant)),
                _ => advise(
                    &message,
                    "it starts with heaps, state, let, require, move, terminal, ending, players, blocking, loopy, hint or assume",
                ),
            };
        }
        let message = format!("no statement starts with `{word}`");
        match (word, self.found.kind) {
            _ if self.line.len() > 1 => None,
            ("for", _) => advise(&message, "clauses come last, as in `table n^2 for n in 1..5`"),
            (_, Kind::Symbol) if COMMANDS.contains(&word) => advise(
                &format!("at the start of a statement `{word}` is a command"),
                &format!("put a name that is spelled so in brackets: `({word})`"),
            ),
            (_, Kind::Symbol) | ("let" | "game" | "claim" | "use", _) => None,
            _ if COMMANDS.contains(&word) => None,
            ("def" | "lambda" | "function", _) => advise(&message, "a function is written `let f(n) = …`"),
            ("import" | "from" | "include" | "load", _) => advise(&message, "write `use \"FILE\"`"),
            ("print", _) => advise(&message, "an expression by itself prints its value"),
            _ if GAME_WORDS.contains(&word) => {
                advise(&format!("`{word}` belongs inside a game"), "write `game NAME { … }` around it")
            }
            _ if self.line.first()?.kind != Kind::Word => None,
            _ => {
                let meant = closest(word, ["game", "let", "claim", "use"].into_iter().chain(COMMANDS))?;
                advise(&message, &format!("did you mean `{meant}`?"))
            }
        }
    }

    pub(super) fn to_a_file(&self) -> Option<Fault> {
        if !matches!(self.found.text, "to" | "into")
            || self.next()?.kind != Kind::Text
            || self.first() == "plot"
            || self.is_in_game
        {
            return None;
        }
        advise(
            "only `plot` writes to a file",
            "for a table run `lasker --format csv FILE > table.csv`; `--format bfile` and `--format json` work alike",
        )
    }

    pub(super) fn caption(&self) -> Option<Fault> {
        match (self.first(), self.found.text) {
            ("table" | "plot", "as") if self.has_clauses() => advise(
                "a name comes straight after its expression",
                &format!("write `{} E as \"name\" for …`", self.first()),
            ),
            ("plot", "title" | "curve") if !self.has("with") => {
                advise("the settings of a plot follow `with`", "write `with title = \"…\", curve = 2 * x`")
            }
            _ => None,
        }
    }

    pub(super) fn in_a_game(&self) -> Option<Fault> {
        let is_change = self.is_in_changes();
        let is_after_target =
            (self.has("to") || ["hint", "assume"].contains(&self.first())) && !self.has_clauses();
        match self.found.text {
            "(" if self.first() == "game" && self.line.len() == 2 => {
                advise("parameters go in square brackets", "write `game NAME[S] { … }`")
            }
            _ if !self.is_in_game => None,
            "+=" | "-=" | "=" if is_change && (self.has("and") || self.has("or")) => advise(
                "`and` and `or` do not join changes",
                "a comma parts the changes of one move, and each other move has its own `move` line",
            ),
            "for" | "if" | "where" if self.first() == "require" && !self.has("as") => advise(
                "`require` takes one condition, and no clauses",
                "write `require all(C for x in S)` or `require A implies B`",
            ),
            "for" | "if" | "where" | "while" | "scores" if self.has("as") => {
                advise("a label comes last", "put `as \"…\"` at the end of the move")
            }
            _ if self.previous() == "as" && self.found.kind == Kind::Text => {
                advise("this label cannot be read", "`{…}` holds an expression, and `{{` is a plain brace")
            }
            "(" | "," if is_change && (self.previous() == "move" || self.expects(Rule::assign)) => {
                advise("each field has a change of its own", "write `move x = y, y = x - 1`")
            }
            "," if is_after_target && self.expects(Rule::semicolon) => advise(
                "a comma does not join positions",
                "for their sum write `G + H`; each other option needs a line of its own",
            ),
            "-" | "+" | "to" | ":" if is_change && self.expects(Rule::assign) => advise(
                "a change is written with `=`, `+=` or `-=`",
                "write `move n -= 1` or `move n = n - 1`",
            ),
            word if GAME_WORDS.contains(&word) && self.expects(Rule::semicolon) => {
                advise(&format!("`{word}` starts another line"), "put `;` or a line break before it")
            }
            _ if self.first().starts_with("heap") && self.line.len() > 1 && self.found.kind == Kind::Word => {
                self.expects(Rule::comma)
                    .then(|| Fault::new("commas part the heaps").help("write `heaps x, y`"))
            }
            _ => None,
        }
    }
}
