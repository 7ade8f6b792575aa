//! Which definition a name means. The user's statements form one module, and each `use`d or bundled
//! file has its own, so that no name of the user's can change what those files mean.

use super::{builtin, bundled, scope};
use crate::fault::{Fallible, Fault, Source};
use crate::host::{Bare, Host};
use crate::limits::NESTING;
use crate::syntax::ast::{Definition, Name, Statement, StatementKind};
use crate::syntax::token::{Kind, tokens};
use crate::{input, syntax};
use hashbrown::{HashMap, HashSet};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

pub type ModuleId = usize;
pub const USER: ModuleId = 0;

#[derive(Clone, Default)]
struct Module {
    /// Each with its id in the program, once it has been needed.
    definitions: BTreeMap<String, (Definition, Option<usize>)>,
    /// All that it uses, directly or not. The latest is last.
    imports: Vec<ModuleId>,
    /// Of a `use`d file, which may be read again after an edit.
    path: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Modules {
    modules: Vec<Module>,
    bundled: HashMap<usize, ModuleId>,
    /// Has the files that `use` names.
    host: Arc<dyn Host>,
}

impl Default for Modules {
    fn default() -> Self {
        Modules::new(Arc::new(Bare))
    }
}

/// What a batch of statements brought.
#[derive(Default)]
pub struct Added {
    pub names: Vec<(ModuleId, String)>,
    pub changes_a_meaning: bool,
    files: HashMap<PathBuf, ModuleId>,
    being_read: Vec<PathBuf>,
}

impl Modules {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Modules { modules: vec![Module::default()], bundled: HashMap::new(), host }
    }

    pub fn add(&mut self, statements: &[Statement]) -> Fallible<Added> {
        let mut added = Added::default();
        let before = self.modules[USER].imports.clone();
        let known_before = self.modules[USER].definitions.clone();
        self.fill(USER, statements, &mut added)?;
        added.changes_a_meaning = added.names.iter().any(|(_, name)| {
            known_before.contains_key(name)
                || before.iter().any(|import| self.modules[*import].definitions.contains_key(name))
                || (!known_before.is_empty() && is_predefined(name))
        });
        Ok(added)
    }

    fn fill(&mut self, module: ModuleId, statements: &[Statement], added: &mut Added) -> Fallible<()> {
        for statement in statements {
            match &statement.kind {
                StatementKind::Define(definition) => {
                    let name = definition.name().text.clone();
                    self.modules[module].definitions.insert(name.clone(), (definition.clone(), None));
                    added.names.push((module, name));
                }
                StatementKind::Use(path) => {
                    let used = self.read(path, added).map_err(|fault| fault.at(&path.span))?;
                    let mut brought = self.modules[used].imports.clone();
                    brought.push(used);
                    self.modules[module].imports.retain(|import| !brought.contains(import));
                    self.modules[module].imports.extend(brought);
                }
                StatementKind::Ask { .. } => {}
            }
        }
        Ok(())
    }

    fn read(&mut self, name: &Name, added: &mut Added) -> Fallible<ModuleId> {
        let path = name.span.source.beside(&name.text);
        let identity = self.host.identity(&path);
        if added.being_read.contains(&identity) {
            return Err(Fault::new(format!("`{}` uses itself, directly or through other files", name.text))
                .help("put the definitions that need each other in one file"));
        }
        if let Some(module) = added.files.get(&identity) {
            return Ok(*module);
        }
        NESTING.admit(added.being_read.len())?;
        added.being_read.push(identity.clone());
        let module = self.load(&input::source::rules(&*self.host, &path)?, added)?;
        added.being_read.pop();
        self.modules[module].path = Some(identity.clone());
        added.files.insert(identity, module);
        Ok(module)
    }

    fn load(&mut self, source: &Arc<Source>, added: &mut Added) -> Fallible<ModuleId> {
        let statements = syntax::parse(source)?;
        let mut seen = HashSet::new();
        for statement in &statements {
            if let StatementKind::Define(definition) = &statement.kind
                && !seen.insert(&definition.name().text)
            {
                let Name { text, span } = definition.name();
                return Err(Fault::new(format!(
                    "`{text}` is defined twice in a file that is used by another"
                ))
                .at(span));
            }
        }
        let module = self.modules.len();
        self.modules.push(Module::default());
        self.fill(module, &statements, added)?;
        Ok(module)
    }

    /// The module whose definition of `name` is seen from `module`.
    pub fn owner(&mut self, module: ModuleId, name: &str) -> Fallible<Option<ModuleId>> {
        if let Some(owner) = self.definers(module, name).next() {
            if owner != module {
                self.refuse_rivals(module, owner, name)?;
            }
            return Ok(Some(owner));
        }
        let Some(index) = bundled::file_of(name) else { return Ok(None) };
        if !self.bundled.contains_key(&index) {
            let file = &bundled::FILES[index];
            let module = self.load(&Source::typed(file.name, file.text), &mut Added::default())?;
            self.bundled.insert(index, module);
        }
        Ok(Some(self.bundled[&index]))
    }

    /// The modules in view from `module` that define `name`, from the nearest.
    fn definers(&self, module: ModuleId, name: &str) -> impl Iterator<Item = ModuleId> {
        let in_view = [module].into_iter().chain(self.modules[module].imports.iter().rev().copied());
        in_view.filter(move |module| self.modules[*module].definitions.contains_key(name))
    }

    /// A file replaces its earlier self and hides the files that it uses. Any other must agree with it.
    fn refuse_rivals(&self, module: ModuleId, owner: ModuleId, name: &str) -> Fallible<()> {
        let is_hidden = |other: ModuleId| {
            let mut beneath = self.modules[owner].imports.iter().chain([&owner]);
            beneath.any(|own| self.modules[*own].path == self.modules[other].path)
        };
        let mut rivals = self.definers(module, name);
        let Some(rival) = rivals.find(|other| !is_hidden(*other) && !self.agree([owner, *other], name))
        else {
            return Ok(());
        };
        let [first, second] = [rival, owner].map(|file| &self.definition(file, name).span().source.name);
        Err(Fault::new(format!("`{name}` has one definition in `{first}`, and another in `{second}`"))
            .help("rename one of them, or define it here"))
    }

    /// Whether two modules define `name` in the same words, and likewise all that those words name.
    fn agree(&self, modules: [ModuleId; 2], name: &str) -> bool {
        let (mut pending, mut seen) = (vec![(modules, name.to_owned())], HashSet::new());
        while let Some((modules, name)) = pending.pop() {
            let owners = match modules.map(|module| self.definers(module, &name).next()) {
                [a, b] if a == b => continue,
                [Some(a), Some(b)] => [a, b],
                _ => return false,
            };
            if !seen.insert((owners, name.clone())) {
                continue;
            }
            let [a, b] = owners.map(|owner| {
                let words =
                    tokens(self.definition(owner, &name).span().text()).filter(|token| !token.is_blank());
                words
                    .filter(|token| token.text != ";")
                    .map(|token| (token.kind, token.text))
                    .collect::<Vec<_>>()
            });
            if a != b {
                return false;
            }
            pending.extend(
                a.iter().filter(|word| word.0 == Kind::Word).map(|word| (owners, word.1.nfc().collect())),
            );
        }
        true
    }

    /// The user's module, and then all others that define `name`.
    pub fn places_to_look(&self, name: &str) -> Vec<ModuleId> {
        let has_it =
            |module: &ModuleId| *module == USER || self.modules[*module].definitions.contains_key(name);
        (0..self.modules.len()).filter(has_it).collect()
    }

    pub fn definition(&self, owner: ModuleId, name: &str) -> &Definition {
        &self.modules[owner].definitions[name].0
    }

    pub fn id(&self, owner: ModuleId, name: &str) -> Option<usize> {
        self.modules[owner].definitions.get(name)?.1
    }

    pub fn set_id(&mut self, owner: ModuleId, name: &str, id: usize) {
        if let Some(entry) = self.modules[owner].definitions.get_mut(name) {
            entry.1 = Some(id);
        }
    }

    /// Returns whether the user had any definition from this file.
    pub fn remove_file(&mut self, file: &str) -> bool {
        let definitions = &mut self.modules[USER].definitions;
        definitions.extract_if(.., |_, entry| entry.0.span().source.name == file).count() > 0
    }

    pub fn forget_ids(&mut self) {
        self.modules
            .iter_mut()
            .flat_map(|module| module.definitions.values_mut())
            .for_each(|entry| entry.1 = None);
    }

    /// The definitions seen from `module`, apart from the bundled games.
    pub fn visible(&self, module: ModuleId) -> Vec<Definition> {
        let in_view = self.modules[module].imports.iter().chain([&module]);
        let by_name: BTreeMap<_, _> = in_view.flat_map(|module| &self.modules[*module].definitions).collect();
        by_name.into_values().map(|entry| entry.0.clone()).collect()
    }
}

/// Whether `name` has a meaning that no statement gave it.
pub fn is_predefined(name: &str) -> bool {
    bundled::file_of(name).is_some() || builtin::find(name).is_some() || scope::constant(name).is_some()
}
