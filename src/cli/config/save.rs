//! Writes a configuration file, or updates one in place.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Arg, Command};
use toml_edit::{DocumentMut, Item, Value};

use super::keys::{VERSION, find_key, takes_text};
use super::load::{load_config, read_file};
use crate::cli::invocation::{
    Invocation, Setting, find_option, get_problem_command, has_value_type,
};

/// Writes `invocation` to `path`, and returns the keys that it removed. The comments of an existing
/// file, and its keys that keep their values, stay as they are.
pub fn save_config(path: &Path, command: &Command, invocation: &Invocation) -> Result<Vec<String>> {
    let (mut document, previous) = match path.exists() {
        true => (read_file(path)?.parse()?, load_config(path, command)?),
        false => (DocumentMut::new(), Invocation::default()),
    };
    let options = get_problem_command(command, invocation.problem.as_deref());
    let get_name = |key: &str| find_option(options, key).and_then(Arg::get_long);
    // A key with no setting in `previous` is `false` or an empty list.
    let is_kept = |key: &str| match (key, get_name(key)) {
        ("version", _) => true,
        ("problem", _) => invocation.problem.is_some(),
        (_, Some(name)) => {
            invocation.get_setting(name).is_some() || previous.get_setting(name).is_none()
        }
        (_, None) => false,
    };
    let keys = Vec::from_iter(document.iter().map(|(key, _)| key.to_owned()));
    let (kept_keys, removed_keys): (Vec<_>, _) = keys.into_iter().partition(|key| is_kept(key));
    document.retain(|key, _| is_kept(key));

    let mut entries = vec![("version", Value::from(VERSION))];
    entries.extend(invocation.problem.iter().map(|name| ("problem", name.into())));
    for Setting { name, values } in &invocation.settings {
        let is_unchanged = previous.problem == invocation.problem
            && previous.get_setting(name).is_some_and(|old| old.values == *values);
        let Some(option) = find_key(options, name).filter(|_| !is_unchanged) else { continue };
        let values = values.iter().map(|value| serialize_value(option, value, path));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        let value = match values.len() {
            0 => true.into(),
            1 => values.remove(0),
            _ => Value::Array(values.into_iter().collect()),
        };
        let key = kept_keys.iter().find(|key| get_name(key) == Some(name));
        entries.push((key.unwrap_or(name), value));
    }
    for (key, mut value) in entries {
        if let Some(old) = document.get(key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        document[key] = value.into();
    }
    fs::write(path, document.to_string())
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(removed_keys)
}

fn serialize_value(option: &Arg, value: &OsString, config_path: &Path) -> Result<Value> {
    let value = match has_value_type::<PathBuf>(option) {
        true => make_relative(value.as_ref(), config_path)?.into_os_string(),
        false => value.clone(),
    };
    let text = value.to_str().with_context(|| format!("cannot save {value:?}: it is not UTF-8"))?;
    Ok(match text.parse() {
        Ok(number @ (Value::Integer(_) | Value::Float(_))) if !takes_text(option) => number,
        _ => text.into(),
    })
}

/// `path` relative to the directory of the file `base`.
fn make_relative(path: &Path, base: &Path) -> Result<PathBuf> {
    let resolve_parent = |path: &Path| -> Result<PathBuf> {
        let path = path::absolute(path)?;
        let parent = path.parent().and_then(|parent| parent.canonicalize().ok());
        Ok(parent.zip(path.file_name()).map_or(path.clone(), |(parent, name)| parent.join(name)))
    };
    let (path, mut base) = (resolve_parent(path)?, resolve_parent(base)?);
    base.pop();
    let common_count =
        path.components().zip(base.components()).take_while(|(one, other)| one == other).count();
    let parents = base.components().skip(common_count).map(|_| Component::ParentDir);
    let relative: PathBuf = parents.chain(path.components().skip(common_count)).collect();
    Ok(if relative.as_os_str().is_empty() { ".".into() } else { relative })
}
