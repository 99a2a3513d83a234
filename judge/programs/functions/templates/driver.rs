// Calls the function on each call of standard input, and prints a line of JSON for each.
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::TryInto;
use std::hash::Hash;
use std::io::{Read, Write};
use std::os::unix::io::FromRawFd;
use std::rc::Rc;

@@EXTERN@@ "C" {
    fn dup(descriptor: i32) -> i32;
    fn dup2(descriptor: i32, copy: i32) -> i32;
}

/// Whether the result holds only strings, so that a byte is a character.
const IS_TEXT: bool = @@IS_TEXT@@;

#[derive(Clone)]
enum Json {
    /// A number, or null, true or false.
    Word(String),
    Text(String),
    Key(String),
    List(Vec<Json>),
    Map(Vec<Json>),
}

fn parse(rest: &mut std::iter::Peekable<std::str::Chars>) -> Option<Json> {
    while rest.next_if(|c| " \t\r,:".contains(*c)).is_some() {}
    Some(match rest.next()? {
        ']' | '}' => return None,
        '[' => Json::List(std::iter::from_fn(|| parse(rest)).collect()),
        '{' => Json::Map(std::iter::from_fn(|| parse(rest)).collect()),
        '"' => {
            let mut units: Vec<u16> = Vec::new();
            loop {
                match rest.next()? {
                    '"' => break Json::Text(String::from_utf16_lossy(&units)),
                    '\\' => units.push(match rest.next()? {
                        'u' => u16::from_str_radix(&rest.take(4).collect::<String>(), 16).ok()?,
                        c => "btn.fr".find(c).map_or(c as u16, |at| 8 + at as u16),
                    }),
                    c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                }
            }
        }
        first => {
            let more = std::iter::from_fn(|| rest.next_if(|c| !" \t\r,]}".contains(*c)));
            Json::Word(std::iter::once(first).chain(more).collect())
        }
    })
}

impl Json {
    fn is_null(&self) -> bool {
        matches!(self, Json::Word(word) if word == "null")
    }

    /// A string also serves as a list of its characters.
    fn items(&self) -> Option<Cow<[Json]>> {
        match self {
            Json::List(items) => Some(Cow::Borrowed(items)),
            Json::Text(text) => Some(text.chars().map(|c| Json::Text(c.to_string())).collect()),
            _ => None,
        }
    }
}

trait Take: Sized {
    const IS_NODE: bool = false;
    /// None if the type cannot hold the value.
    fn take(given: &Json) -> Option<Self>;
}

trait Give {
    /// What None is written as, in its place.
    const ABSENT: &'static str = "null";
    fn give(&self, out: &mut String);
}

macro_rules! integers { ($($t:ty)*) => {$(
    impl Take for $t {
        fn take(given: &Json) -> Option<Self> {
            match given {
                Json::Word(word) | Json::Key(word) => word.trim_end_matches(".0").parse().ok(),
                Json::Text(text) if <$t>::BITS == 8 && text.len() == 1 => Some(text.as_bytes()[0] as $t),
                _ => None,
            }
        }
    }
    impl Give for $t {
        fn give(&self, out: &mut String) {
            if IS_TEXT && <$t>::BITS == 8 { (*self as u8 as char).give(out) } else { out.push_str(&self.to_string()) }
        }
    }
)*}}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! words { ($($t:ty)*) => {$(
    impl Take for $t {
        fn take(given: &Json) -> Option<Self> {
            if let Json::Word(word) = given { word.parse().ok() } else { None }
        }
    }
    impl Give for $t {
        fn give(&self, out: &mut String) { out.push_str(&format!("{:?}", self).replace("inf", "Infinity")) }
    }
)*}}
words!(f32 f64 bool);

impl Take for String {
    fn take(given: &Json) -> Option<Self> {
        if let Json::Text(text) | Json::Key(text) = given { Some(text.clone()) } else { None }
    }
}
impl Take for char {
    fn take(given: &Json) -> Option<Self> { String::take(given)?.parse().ok() }
}
impl<'a> Take for &'a str {
    fn take(given: &Json) -> Option<Self> { Some(Box::leak(String::take(given)?.into_boxed_str())) }
}
impl<'a, T: Take> Take for &'a [T] {
    fn take(given: &Json) -> Option<Self> { Some(Vec::take(given)?.leak()) }
}
impl<'a, T: Take> Take for &'a T {
    const IS_NODE: bool = T::IS_NODE;
    fn take(given: &Json) -> Option<Self> { Some(Box::leak(Box::new(T::take(given)?))) }
}
impl<T: Take, const N: usize> Take for [T; N] {
    fn take(given: &Json) -> Option<Self> { Vec::<T>::take(given)?.try_into().ok() }
}
impl<T: Take> Take for Option<T> {
    fn take(given: &Json) -> Option<Self> {
        let is_absent = given.is_null() || (T::IS_NODE && given.items()?.is_empty());
        if is_absent { Some(None) } else { T::take(given).map(Some) }
    }
}

impl Give for str {
    fn give(&self, out: &mut String) {
        out.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' => out.extend(&['\\', c]),
                '\n' => out.push_str("\\n"),
                '\t' => out.push_str("\\t"),
                '\0'..='\x1f' => out.push_str(&format!("\\u{:04x}", c as u32)),
                _ => out.push(c),
            }
        }
        out.push('"');
    }
}
impl Give for String {
    fn give(&self, out: &mut String) { self.as_str().give(out) }
}
impl Give for char {
    fn give(&self, out: &mut String) { self.to_string().give(out) }
}
impl Give for () {
    fn give(&self, out: &mut String) { out.push_str("null") }
}
impl<T: Give> Give for Option<T> {
    fn give(&self, out: &mut String) {
        if let Some(value) = self { value.give(out) } else { out.push_str(T::ABSENT) }
    }
}
impl<T: Give, E: std::fmt::Debug> Give for Result<T, E> {
    fn give(&self, out: &mut String) {
        match self {
            Ok(value) => value.give(out),
            Err(error) => fail(format!("the function returned Err({:?})", error)),
        }
    }
}
impl<'a, T: Give + ToOwned + ?Sized> Give for Cow<'a, T> {
    fn give(&self, out: &mut String) { (**self).give(out) }
}

macro_rules! pointers { ($($t:ty),*) => {$(
    impl<'a, T: Give + ?Sized> Give for $t {
        const ABSENT: &'static str = T::ABSENT;
        fn give(&self, out: &mut String) { (**self).give(out) }
    }
)*}}
pointers!(&'a T, &'a mut T, Box<T>, Rc<T>);
impl<T: Give> Give for RefCell<T> {
    const ABSENT: &'static str = T::ABSENT;
    fn give(&self, out: &mut String) { self.borrow().give(out) }
}
macro_rules! holders { ($($t:ident)*) => {$(
    impl<T: Take> Take for $t<T> {
        const IS_NODE: bool = T::IS_NODE;
        fn take(given: &Json) -> Option<Self> { T::take(given).map($t::new) }
    }
)*}}
holders!(Box Rc RefCell);

fn give_all<T: Give>(items: impl IntoIterator<Item = T>, out: &mut String) {
    out.push('[');
    for (at, item) in items.into_iter().enumerate() {
        out.push_str(if at > 0 { ", " } else { "" });
        item.give(out);
    }
    out.push(']');
}
macro_rules! lists { ($($t:ident: [$($bound:tt)*], $ordered:ident;)*) => {$(
    impl<T: Take + $($bound)*> Take for $t<T> {
        fn take(given: &Json) -> Option<Self> { given.items()?.iter().map(T::take).collect() }
    }
    impl<T: Give + $($bound)*> Give for $t<T> {
        fn give(&self, out: &mut String) { give_all(self.iter().collect::<$ordered<_>>(), out) }
    }
)*}}
lists!(Vec: [Sized], Vec; VecDeque: [Sized], Vec; BTreeSet: [Ord], Vec; HashSet: [Ord + Hash], BTreeSet;);
impl<T: Give> Give for [T] {
    fn give(&self, out: &mut String) { give_all(self, out) }
}
impl<T: Give, const N: usize> Give for [T; N] {
    fn give(&self, out: &mut String) { give_all(self, out) }
}

macro_rules! maps { ($($t:ident: $($bound:ident)*;)*) => {$(
    impl<K: Take $(+ $bound)*, V: Take> Take for $t<K, V> {
        fn take(given: &Json) -> Option<Self> {
            let items = if let Json::Map(items) = given { items } else { return None };
            let entry = |pair: &[Json]| Some((K::take(&Json::Key(String::take(&pair[0])?))?, V::take(&pair[1])?));
            items.chunks(2).map(entry).collect()
        }
    }
    impl<K: Give, V: Give> Give for $t<K, V> {
        fn give(&self, out: &mut String) {
            out.push('{');
            for (at, (key, value)) in self.iter().enumerate() {
                let mut name = String::new();
                key.give(&mut name);
                let quote = if name.starts_with('"') { "" } else { "\"" };
                out.extend([if at > 0 { ", " } else { "" }, quote, &name, quote, ": "].iter().copied());
                value.give(out);
            }
            out.push('}');
        }
    }
)*}}
maps!(HashMap: Eq Hash; BTreeMap: Ord;);

macro_rules! tuples { ($($size:tt: $($t:ident $at:tt)*;)*) => {$(
    impl<$($t: Take),*> Take for ($($t,)*) {
        fn take(given: &Json) -> Option<Self> {
            let items = given.items().filter(|items| items.len() == $size)?;
            Some(($($t::take(&items[$at])?,)*))
        }
    }
    impl<$($t: Give),*> Give for ($($t,)*) {
        fn give(&self, out: &mut String) {
            $(out.push_str(if $at > 0 { ", " } else { "[" }); self.$at.give(out);)*
            out.push(']');
        }
    }
)*}}
tuples!(1: A 0; 2: A 0 B 1; 3: A 0 B 1 C 2; 4: A 0 B 1 C 2 D 3; 5: A 0 B 1 C 2 D 3 E 4; 6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6; 8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;);

pub mod leetcode {
    use std::{cell::RefCell, rc::Rc};

    #[derive(PartialEq, Eq, Clone, Debug)]
    pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
    impl ListNode {
        pub fn new(val: i32) -> Self { ListNode { val, next: None } }
    }

    #[derive(PartialEq, Eq, Debug)]
    pub struct TreeNode { pub val: i32, pub left: Option<Rc<RefCell<TreeNode>>>, pub right: Option<Rc<RefCell<TreeNode>>> }
    impl TreeNode {
        pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } }
    }
}

#[cfg(@@ListNode@@)]
mod list_nodes {
    use super::{super::ListNode, *};

    impl Take for ListNode {
        const IS_NODE: bool = true;
        fn take(given: &Json) -> Option<Self> {
            let mut head = None;
            for item in given.items()?.iter().rev() {
                head = Some(ListNode { val: Take::take(item)?, next: head.map(Box::new) });
            }
            head
        }
    }
    impl Give for ListNode {
        const ABSENT: &'static str = "[]";
        fn give(&self, out: &mut String) {
            give_all(std::iter::successors(Some(self), |node| node.next.as_deref()).map(|node| &node.val), out)
        }
    }
}

#[cfg(@@TreeNode@@)]
mod tree_nodes {
    use super::{super::TreeNode, *};

    /// A child, behind whichever pointers the program chose.
    trait Link {
        fn of(node: TreeNode) -> Self;
        fn list(&self, depth: usize, levels: &mut Vec<Vec<String>>);
    }
    impl Link for Box<TreeNode> {
        fn of(node: TreeNode) -> Self { Box::new(node) }
        fn list(&self, depth: usize, levels: &mut Vec<Vec<String>>) { list(Some(self), depth, levels) }
    }
    impl Link for Rc<RefCell<TreeNode>> {
        fn of(node: TreeNode) -> Self { Rc::new(RefCell::new(node)) }
        fn list(&self, depth: usize, levels: &mut Vec<Vec<String>>) { list(Some(&self.borrow()), depth, levels) }
    }

    fn list(node: Option<&TreeNode>, depth: usize, levels: &mut Vec<Vec<String>>) {
        if depth > 1 << 18 {
            fail("the nodes that the function returned form a cycle".to_string())
        }
        levels.resize(levels.len().max(depth + 1), Vec::new());
        levels[depth].push(node.map_or("null".to_string(), |node| node.val.to_string()));
        for child in node.iter().flat_map(|node| vec![&node.left, &node.right]) {
            if let Some(child) = child { child.list(depth + 1, levels) } else { list(None, depth + 1, levels) }
        }
    }

    impl Take for TreeNode {
        const IS_NODE: bool = true;
        /// From the last node to the first, whose children are then the last two places not yet taken.
        fn take(given: &Json) -> Option<Self> {
            let items = given.items()?;
            let mut made: VecDeque<Option<TreeNode>> = VecDeque::new();
            let places = 1 + 2 * items.iter().filter(|item| !item.is_null()).count();
            for at in (0..places).rev() {
                let node = match items.get(at).filter(|item| !item.is_null()) {
                    Some(item) => {
                        let (right, left) = (made.pop_front()?.map(Link::of), made.pop_front()?.map(Link::of));
                        Some(TreeNode { val: Take::take(item)?, left, right })
                    }
                    None => None,
                };
                made.push_back(node);
            }
            made.pop_front()?
        }
    }
    impl Give for TreeNode {
        const ABSENT: &'static str = "[]";
        fn give(&self, out: &mut String) {
            let mut levels = Vec::new();
            list(Some(self), 0, &mut levels);
            out.push_str(&format!("[{}]", levels.concat().join(", ").trim_end_matches(", null")));
        }
    }
}

fn fail(why: String) -> ! {
    eprintln!("{}", why);
    std::process::exit(1)
}

fn argument<T: Take>(line: &str, name: &str, declared: &str) -> T {
    parse(&mut line.chars().peekable()).as_ref().and_then(T::take).unwrap_or_else(|| {
        let shown: String = line.chars().take(60).collect();
        let more = if shown.len() < line.len() { "..." } else { "" };
        fail(format!("{} is {}{}, which {} cannot hold", name, shown, more, declared))
    })
}

pub fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input must be UTF-8");
    let lines: Vec<&str> = input.lines().filter(|line| !line.trim().is_empty()).collect();
    let count: usize = @@COUNT@@;
    let calls = if std::env::args().count() > 1 { lines.len() / count.max(1) } else { 1 };
    if lines.len() != calls * count {
        fail("the input must have one line for each argument".to_string())
    }
    let mut results = unsafe { std::fs::File::from_raw_fd(dup(1)) };
    unsafe { dup2(2, 1) };
    let block = if std::env::args().any(|word| word == "many") { 256 } else { 1 };
    let mut line = String::new();
    for number in 0..calls {
        let call = &lines[number * count..];
        @@CALL@@
        line.push('\n');
        if (number + 1) % block == 0 || number + 1 == calls {
            let _ = std::io::stdout().flush();
            results.write_all(std::mem::take(&mut line).as_bytes()).unwrap();
        }
    }
}
