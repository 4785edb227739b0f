//! Which of a style sheet's declarations apply to an element. simplecss matches the selectors, but its
//! own parser drops variables.

use resvg::usvg::roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector};

/// A property and its value.
pub(super) type Declaration<'a> = (&'a str, &'a str);

/// The rules, weakest first. Those within `@media` and the like are left out.
pub(super) struct Sheet<'a>(Vec<(Selector<'a>, &'a str)>);

impl<'a> Sheet<'a> {
    /// `text` has been through [`plain`].
    pub fn new(text: &'a str) -> Self {
        let (mut rules, mut depth, mut selectors) = (Vec::new(), 0u32, "");
        for part in text.split_inclusive(['{', '}']) {
            match part.strip_suffix('}') {
                Some(block) if depth == 1 && !selectors.trim().starts_with('@') => {
                    rules.extend(selectors.split(',').filter_map(|one| Some((Selector::parse(one.trim())?, block))));
                }
                None if depth == 0 => selectors = part.trim_end_matches('{').rsplit(';').next().unwrap_or_default(),
                _ => {}
            }
            depth = if part.ends_with('}') { depth.saturating_sub(1) } else { depth + 1 };
        }
        rules.sort_by_key(|(selector, _)| selector.specificity());
        Self(rules)
    }

    /// With the element's own style, weakest first.
    pub fn declarations(&self, element: Node<'a, '_>) -> Vec<Declaration<'a>> {
        let blocks = self.0.iter().filter(|(selector, _)| selector.matches(&Element(element))).map(|&(_, block)| block);
        let pairs = blocks
            .chain(element.attribute("style"))
            .flat_map(|block| block.split(';'))
            .filter_map(|one| one.split_once(':'));
        let mut all: Vec<Declaration> = pairs.map(|(name, value)| (name.trim(), value.trim())).collect();
        all.sort_by_key(|(_, value)| value.ends_with("important"));
        all.into_iter().map(|(name, value)| (name, value.split('!').next().unwrap_or(value).trim())).collect()
    }
}

/// A sheet without its comments, and with `:root` in a form that can be matched.
pub(super) fn plain(sheet: &str) -> String {
    let mut parts = sheet.split("/*");
    let code = parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1)));
    code.collect::<String>().replace("svg:root", "svg").replace(":root", "svg")
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
