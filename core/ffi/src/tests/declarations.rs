//! What this crate shows to C, read from its source.

use syn::{Attribute, Item, ItemConst, ItemEnum, ItemFn, ItemStruct, Visibility};

use super::text;

#[derive(Default)]
pub struct Declarations {
    pub constants: Vec<ItemConst>,
    pub enums: Vec<ItemEnum>,
    pub structs: Vec<ItemStruct>,
    pub functions: Vec<ItemFn>,
    /// Those that are behind a feature, which a shipping library lacks.
    pub development_functions: Vec<ItemFn>,
}

fn items(module: &str) -> Vec<Item> {
    syn::parse_file(&text(&format!("src/{module}.rs"))).unwrap().items
}

fn has_c_layout(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().is_ident("repr"))
}

impl Declarations {
    pub fn read() -> Self {
        let mut found = Self::default();
        for module in items("lib") {
            let Item::Mod(module) = module else { continue };
            let is_optional = module.attrs.iter().any(|it| it.path().is_ident("cfg"));
            let functions = if is_optional { &mut found.development_functions } else { &mut found.functions };
            for item in items(&module.ident.to_string()) {
                match item {
                    Item::Const(it) if matches!(it.vis, Visibility::Public(_)) => found.constants.push(it),
                    Item::Enum(it) if has_c_layout(&it.attrs) => found.enums.push(it),
                    Item::Struct(it) if has_c_layout(&it.attrs) => found.structs.push(it),
                    Item::Fn(it) if it.sig.abi.is_some() => functions.push(it),
                    _ => {}
                }
            }
        }
        found
    }

    /// The variants of the enum with this name. There are none if there is no such enum.
    pub fn variants(&self, name: &str) -> Vec<String> {
        let variants = self.enums.iter().filter(|it| it.ident == name).flat_map(|it| &it.variants);
        variants.map(|variant| variant.ident.to_string()).collect()
    }
}
