//! HTML as a tree, which is never so deep that a recursion over it could overflow the stack.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::iter::successors;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, LocalName, ParseOpts, QualName, ns, parse_document};

const MOST_DEPTH: usize = 200;
const MOST_ELEMENTS: usize = 200_000;
/// The parser is also quadratic in the attributes of one tag, and shows none until the tag ends.
const MOST_TIME: Duration = Duration::from_secs(3);
/// The limits are checked whenever the parser has had this many more bytes.
const CHUNK: usize = 1024;

/// An element, or a text, which has no name.
pub struct Node {
    name: QualName,
    attributes: Vec<Attribute>,
    pub text: StrTendril,
    parent: RefCell<Weak<Node>>,
    children: RefCell<Vec<Rc<Node>>>,
}

pub fn parse(mut html: &str) -> Result<Rc<Node>> {
    let start = Instant::now();
    let builder = Builder { root: Node::of_text(""), depth: 0.into(), elements: 0.into() };
    let mut parser = parse_document(builder, ParseOpts::default());
    while !html.is_empty() {
        let (chunk, rest) =
            (CHUNK..CHUNK + 4).find_map(|end| html.split_at_checked(end)).unwrap_or((html, ""));
        parser.process(chunk.into());
        html = rest;
        let Builder { depth, elements, .. } = &parser.tokenizer.sink.sink;
        ensure!(depth.get() <= MOST_DEPTH, "it is nested more than {MOST_DEPTH} levels deep");
        ensure!(elements.get() <= MOST_ELEMENTS, "it has too many elements for a statement");
        ensure!(start.elapsed() < MOST_TIME, "its HTML takes too long to read");
    }
    Ok(parser.finish())
}

impl Node {
    fn new(name: QualName, attributes: Vec<Attribute>, text: StrTendril) -> Rc<Self> {
        Rc::new(Self { name, attributes, text, parent: <_>::default(), children: <_>::default() })
    }

    fn of_text(text: impl Into<StrTendril>) -> Rc<Self> {
        Self::new(QualName::new(None, ns!(), LocalName::default()), Vec::new(), text.into())
    }

    pub fn name(&self) -> &str {
        &self.name.local
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| &*it.name.local == name).map(|it| &*it.value)
    }

    /// By one of these simple selectors: `name`, `.class` or `#id`.
    pub fn is(&self, selectors: &[&str]) -> bool {
        let (classes, id) = (self.attribute("class").unwrap_or_default(), self.attribute("id"));
        selectors.iter().any(|selector| match selector.split_at(1) {
            (".", class) => classes.split_ascii_whitespace().any(|it| it == class),
            ("#", wanted) => id == Some(wanted),
            _ => self.name() == *selector,
        })
    }

    pub fn children(&self) -> Vec<Rc<Self>> {
        self.children.borrow().clone()
    }

    /// In the order of the document.
    pub fn descendants(&self) -> impl Iterator<Item = Rc<Self>> + use<> {
        let mut pending: Vec<_> = self.children.borrow().iter().rev().cloned().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.borrow().iter().rev().cloned());
            Some(node)
        })
    }

    pub fn find(&self, selectors: &[&str]) -> Option<Rc<Self>> {
        self.descendants().find(|node| node.is(selectors))
    }

    pub fn all_text(&self) -> String {
        self.descendants().fold(self.text.to_string(), |text, node| text + &node.text)
    }

    fn parent(&self) -> Option<Rc<Self>> {
        self.parent.borrow().upgrade()
    }

    /// Its parent, and its index there.
    fn place(self: &Rc<Self>) -> Option<(Rc<Self>, usize)> {
        let parent = self.parent()?;
        let index = parent.children.borrow().iter().rposition(|child| Rc::ptr_eq(child, self))?;
        Some((parent, index))
    }

    pub fn remove(self: &Rc<Self>) {
        if let Some((parent, index)) = self.place() {
            parent.children.borrow_mut().remove(index);
            self.parent.take();
        }
    }
}

struct Builder {
    root: Rc<Node>,
    /// The greatest so far.
    depth: Cell<usize>,
    elements: Cell<usize>,
}

impl Builder {
    fn insert(&self, parent: &Rc<Node>, index: usize, child: NodeOrText<Rc<Node>>) {
        let child = match child {
            NodeOrText::AppendNode(node) => node,
            NodeOrText::AppendText(text) => Node::of_text(text),
        };
        if !child.name().is_empty() {
            let depth = successors(Some(parent.clone()), |node| node.parent()).count();
            self.depth.set(self.depth.get().max(depth));
        }
        child.parent.replace(Rc::downgrade(parent));
        parent.children.borrow_mut().insert(index, child);
    }
}

impl TreeSink for Builder {
    type Handle = Rc<Node>;
    type Output = Rc<Node>;
    type ElemName<'a> = &'a QualName;

    fn finish(self) -> Rc<Node> {
        self.root
    }

    fn get_document(&self) -> Rc<Node> {
        self.root.clone()
    }

    fn elem_name<'a>(&'a self, target: &'a Rc<Node>) -> &'a QualName {
        &target.name
    }

    fn create_element(&self, name: QualName, all: Vec<Attribute>, _: ElementFlags) -> Rc<Node> {
        self.elements.set(self.elements.get() + 1);
        Node::new(name, all, StrTendril::new())
    }

    fn create_comment(&self, _: StrTendril) -> Rc<Node> {
        Node::of_text("")
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Rc<Node> {
        Node::of_text("")
    }

    fn append(&self, parent: &Rc<Node>, child: NodeOrText<Rc<Node>>) {
        let end = parent.children.borrow().len();
        self.insert(parent, end, child);
    }

    fn append_before_sibling(&self, sibling: &Rc<Node>, child: NodeOrText<Rc<Node>>) {
        if let NodeOrText::AppendNode(node) = &child {
            node.remove();
        }
        if let Some((parent, index)) = sibling.place() {
            self.insert(&parent, index, child);
        }
    }

    fn append_based_on_parent_node(
        &self,
        sibling: &Rc<Node>,
        otherwise: &Rc<Node>,
        child: NodeOrText<Rc<Node>>,
    ) {
        match sibling.parent() {
            Some(_) => self.append_before_sibling(sibling, child),
            None => self.append(otherwise, child),
        }
    }

    fn remove_from_parent(&self, target: &Rc<Node>) {
        target.remove();
    }

    fn reparent_children(&self, node: &Rc<Node>, parent: &Rc<Node>) {
        for child in node.children.take() {
            self.append(parent, NodeOrText::AppendNode(child));
        }
    }

    fn get_template_contents(&self, target: &Rc<Node>) -> Rc<Node> {
        target.clone()
    }

    fn same_node(&self, one: &Rc<Node>, other: &Rc<Node>) -> bool {
        Rc::ptr_eq(one, other)
    }

    fn parse_error(&self, _: Cow<'static, str>) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn add_attrs_if_missing(&self, _: &Rc<Node>, _: Vec<Attribute>) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
}
