//! Which of the installed drivers a run wants, before and after they have said who they are.

use super::{Found, Icd, Target, family_of_id, icd};
use crate::{names, settings::Choice};
use anyhow::{Context, Result, ensure};

pub(super) struct Selection<'a> {
    choice: &'a Choice,
    only: Option<&'a str>,
    installed: Vec<Icd>,
    /// The drivers that were asked for by path, and by the start of an id.
    named: Vec<Icd>,
    ids: Vec<&'a str>,
    excluded: Vec<Icd>,
    excluded_ids: Vec<&'a str>,
}

fn paths_and_ids(names: &[String]) -> (Vec<&str>, Vec<&str>) {
    names.iter().map(String::as_str).partition(|name| icd::is_path(name))
}

/// Whether some id could start with both.
fn overlap(one: &str, other: &str) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

/// Whether its file is called as another version would be, as `pocl-6.0.icd` is for `pocl-7.1`.
fn is_named_otherwise(icd: &Icd, id: &str) -> bool {
    let stem = icd.stem();
    family_of_id(&stem).is_some_and(|family| {
        let rest = stem[family.len() + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        !overlap(&stem[..stem.len() - rest.len()], id)
    })
}

impl<'a> Selection<'a> {
    pub fn new(choice: &'a Choice, only: Option<&'a str>) -> Result<Self> {
        let installed = icd::installed()?;
        let (paths, ids) = paths_and_ids(&choice.drivers);
        let named = paths.iter().map(|path| Icd::named(path.as_ref(), &installed)).collect::<Result<_>>()?;
        let (paths, excluded_ids) = paths_and_ids(&choice.exclude);
        let by_file_name = |name: &str| {
            let registered = installed.iter().find(|icd| icd.source.file_name() == Some(name.as_ref()));
            registered.cloned().map_or_else(|| Icd::named(name.as_ref(), &[]), Ok)
        };
        let excluded = paths.into_iter().map(by_file_name).collect::<Result<_>>()?;
        Ok(Self { choice, only, installed, named, ids, excluded, excluded_ids })
    }

    fn wants_all(&self) -> bool {
        self.only.is_none() && self.choice.drivers.is_empty()
    }

    /// The starts of the ids to look for, unless all are wanted.
    fn sought(&self) -> impl Iterator<Item = &str> {
        let typed = if self.choice.drivers.is_empty() { self.only.as_slice() } else { &self.ids };
        typed.iter().map(|id| id.split_once('@').map_or(*id, |(id, _)| id))
    }

    /// Every library that could be wanted, once.
    pub fn candidates(&self) -> Vec<Icd> {
        let may_be =
            |icd: &Icd, id| family_of_id(id).zip(icd.family()).is_none_or(|(wanted, own)| wanted == own);
        let wanted = |icd: &&Icd| self.wants_all() || self.sought().any(|id| may_be(icd, id));
        let mut candidates: Vec<Icd> = Vec::new();
        for icd in self.named.iter().chain(self.installed.iter().filter(wanted)) {
            if !candidates.iter().chain(&self.excluded).any(|other| other.is_same_library(icd)) {
                candidates.push(icd.clone());
            }
        }
        candidates
    }

    /// False for a candidate whose file is called as another version would be.
    pub fn is_likely(&self, icd: &Icd) -> bool {
        self.wants_all() || self.is_named(icd) || self.sought().any(|id| !is_named_otherwise(icd, id))
    }

    fn is_named(&self, icd: &Icd) -> bool {
        self.named.iter().any(|named| named.source == icd.source)
    }

    pub fn is_met_by(&self, found: &Found) -> bool {
        self.sought().all(|id| found.has(id))
    }

    /// Drops what was loaded and is not wanted.
    pub fn narrow(&self, found: &mut Found) -> Result<()> {
        self.drop_excluded_libraries(found)?;
        let names: Vec<String> = (found.targets.iter().map(|target| target.id.to_string()))
            .chain(found.unused.iter().map(|unused| unused.icd.stem()))
            .collect();
        if !self.choice.drivers.is_empty() {
            self.keep_chosen(found, &names)?;
        }
        for id in &self.excluded_ids {
            if self.wants_all() && !names.iter().any(|name| name.starts_with(id)) {
                return Err(names::unknown("driver to exclude", id, names.iter().map(String::as_str)));
            }
            found.targets.retain(|target| !target.id.as_str().starts_with(id));
            found.unused.retain(|unused| !unused.icd.stem().starts_with(id));
        }
        if let Some(device) = self.choice.device.filter(|_| !found.targets.is_empty()) {
            found.targets.retain(|target| target.index == device);
            ensure!(
                !found.targets.is_empty(),
                "no driver has a device {device}; `clregress drivers` lists them"
            );
        }
        Ok(())
    }

    /// An `.icd` file may hold a bare name, so some libraries are recognised only once loaded.
    fn drop_excluded_libraries(&self, found: &mut Found) -> Result<()> {
        for unwanted in &self.excluded {
            let is_it = |target: &Target| unwanted.is_library(&target.loaded);
            let is_known = self.installed.iter().chain(&self.named).any(|icd| icd.is_same_library(unwanted));
            ensure!(
                !self.wants_all() || is_known || found.targets.iter().any(is_it),
                "cannot exclude {}: no driver that was found is that library",
                unwanted.source.display()
            );
            found.targets.retain(|target| !is_it(target));
        }
        Ok(())
    }

    /// `names` are those of all that was found, whether it loaded or not.
    fn keep_chosen(&self, found: &mut Found, names: &[String]) -> Result<()> {
        let chosen: Vec<_> = self.ids.iter().map(|id| resolve(id, found, names)).collect::<Result<_>>()?;
        let is_chosen = |icd: &Icd, name: &str, index: usize| {
            self.is_named(icd)
                || chosen.iter().any(|(id, twin)| id == name && twin.is_none_or(|twin| twin == index))
        };
        found.targets.retain(|target| is_chosen(&target.icd, target.id.as_str(), target.index));
        found.unused.retain(|unused| is_chosen(&unused.icd, &unused.icd.stem(), 0));
        // A driver that was asked for and has lost its device must not hide behind the others.
        found.unused.iter_mut().for_each(|unused| unused.broken |= !found.targets.is_empty());
        Ok(())
    }

    /// The required ids that were looked for in vain.
    pub fn missing_from(&self, found: &Found) -> Vec<String> {
        let was_sought = |id: &str| self.only.is_none_or(|only| overlap(id, only));
        self.choice.require.iter().filter(|id| was_sought(id) && !found.has(id)).cloned().collect()
    }
}

/// The whole id that `typed` stands for, and the device's number if it ends in `@N`.
fn resolve(typed: &str, found: &Found, names: &[String]) -> Result<(String, Option<usize>)> {
    let (start, twin) = typed.split_once('@').map_or((typed, None), |(start, twin)| (start, Some(twin)));
    let twin = (twin.map(str::parse::<usize>).transpose())
        .with_context(|| format!("{typed}: a device's number follows the @"))?;
    let pool: Vec<&str> = match found.has(start) {
        true => found.targets.iter().map(|target| target.id.as_str()).collect(),
        false => names.iter().map(String::as_str).collect(),
    };
    let id = names::by_prefix("driver", start, pool)?.to_owned();
    let has_twin = |twin| found.targets.iter().any(|target| target.id.as_str() == id && target.index == twin);
    ensure!(twin.is_none_or(has_twin), "there is no {typed}; `clregress drivers` lists the devices");
    Ok((id, twin))
}
