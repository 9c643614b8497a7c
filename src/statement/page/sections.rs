//! Divides a statement by its headings, and pairs its samples.

use super::headings::{self, Kind};
use super::model::{Block, Page, Piece, Span};

#[derive(PartialEq)]
struct Section {
    kind: Kind,
    pieces: Vec<Piece>,
}

pub fn fill(page: &mut Page, pieces: Vec<Piece>) {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for Section { kind, mut pieces } in divide(pieces) {
        match kind {
            Kind::SampleInput => inputs.extend(take_sample(&mut pieces)),
            // One without an input shows an output of a problem that has no input.
            Kind::SampleOutput if outputs.len() < inputs.len() => {
                outputs.push(take_sample(&mut pieces).unwrap_or_default());
            }
            _ => {}
        }
        let blocks: Vec<_> = pieces.into_iter().filter_map(block).collect();
        let section = match kind {
            Kind::Legend => &mut page.legend,
            Kind::Constraints => &mut page.constraints,
            Kind::Input => &mut page.input,
            Kind::Output => &mut page.output,
            Kind::Interaction => &mut page.interaction,
            // Before the samples, notes define the terms of the story.
            Kind::Notes if inputs.is_empty() => &mut page.legend,
            _ => &mut page.notes,
        };
        // Collections of Codeforces' statements give the input and the output twice.
        if *section != blocks {
            section.extend(blocks);
        }
    }
    page.samples = inputs.into_iter().zip(outputs).collect();
}

fn divide(pieces: Vec<Piece>) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut section = Section { kind: Kind::Legend, pieces: Vec::new() };
    let mut level = 0;
    let mut is_examples = false;
    for piece in pieces {
        let named = match &piece {
            Piece::Block(Block::Item(_)) => None,
            piece => piece.line().and_then(|line| headings::kind(&line)),
        };
        let kind = match (named, &piece) {
            (Some(Kind::Input), _) if is_examples => Kind::SampleInput,
            (Some(Kind::Output), _) if is_examples => Kind::SampleOutput,
            (Some(kind), _) => kind,
            (None, Piece::Heading(own, _)) if *own <= level => Kind::Legend,
            _ => {
                section.pieces.push(piece);
                continue;
            }
        };
        if let Piece::Heading(own, _) = piece {
            level = own;
        }
        is_examples |= kind == Kind::Examples;
        let pieces = if named.is_none() { vec![piece] } else { Vec::new() };
        sections.push(std::mem::replace(&mut section, Section { kind, pieces }));
    }
    sections.push(section);
    sections
}

fn take_sample(pieces: &mut Vec<Piece>) -> Option<String> {
    let index = pieces.iter().position(|piece| matches!(piece, Piece::Verbatim(..)))?;
    let Piece::Verbatim(text, _) = pieces.remove(index) else { return None };
    let text = text.trim_end_matches('\n');
    Some(if text.is_empty() { String::new() } else { format!("{text}\n") })
}

fn block(piece: Piece) -> Option<Block> {
    match piece {
        Piece::Heading(_, text) => {
            (!text.is_empty()).then(|| Block::Prose(vec![Span::Words(text)]))
        }
        Piece::Block(block) => Some(block),
        Piece::Verbatim(_, lines) => (!lines.is_empty()).then_some(Block::Lines(lines)),
    }
}
