//! Writes the C# form of the C interface's enums, structs and functions.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use syn::{
    Attribute, Expr, Field, FnArg, GenericArgument, ItemEnum, ItemFn, ItemStruct, Lit, Meta, Pat,
    PathArguments, ReturnType, Type, UnOp,
};

use super::declarations::Declarations;
use crate::{values::SENSES, version::lookout_version};

/// The structs that games use as they are. The binding keeps the others to itself, as `RawName`.
const PUBLIC_STRUCTS: &[&str] = &[
    "PatrolPoint",
    "Destination",
    "Steering",
    "Figure",
    "Vec3",
    "Pose",
    "TargetPose",
    "Query",
    "Intent",
    "Memory",
    "Indicator",
    "Line",
];
/// The enums that only the binding uses.
const INTERNAL_ENUMS: [&str; 2] = ["Change", "Reply"];
/// Where C#'s name is not C's without its `Lookout`.
const RENAMED: [(&str, &str); 2] = [("Memory", "Record"), ("Watcher", "PresetWatcher")];
/// The constants that make up the flags enum `Traits`.
const TRAIT_PREFIX: &str = "LOOKOUT_TARGET_";
/// C#'s `bool` would otherwise cross as four bytes.
const ONE_BYTE: &str = "[MarshalAs(UnmanagedType.U1)] ";

const HEAD: &str = "\
// The enums, structs and functions of lookout.h, whose names the comments use.
// Generated. To update it: UPDATE_BINDINGS=1 cargo test -p lookout-ffi

using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

// Only the native library writes to some fields.
#pragma warning disable 169, 649
";

const ABOUT_NATIVE: &str = "/// <summary>Each of these first sends the world the updates that the binding has held back.</summary>\n";

pub fn generate(api: &Declarations) -> String {
    let mut types = Vec::from_iter(api.enums.iter().map(enumeration));
    types.extend([traits(api), senses(), version()]);
    types.extend(api.structs.iter().map(|it| api.structure(it)));
    let each_function = |write: fn(&Declarations, &ItemFn) -> String| {
        let [always, development] = [&api.functions, &api.development_functions]
            .map(|functions| Vec::from_iter(functions.iter().map(|it| write(api, it))).join("\n"));
        format!("{always}\n#if !LOOKOUT_SHIPPING\n{development}#endif\n")
    };
    let native = constants(api).concat() + "\n" + &each_function(Declarations::call);
    types.push(block(&format!("{ABOUT_NATIVE}static partial class Native"), &native));
    types.push(block("static partial class Imports", &each_function(Declarations::import)));
    format!("{HEAD}\n{}", block("namespace Lookout", &types.join("\n")))
}

fn block(head: &str, body: &str) -> String {
    let indented = body.lines().map(|line| format!("{}\n", format!("    {line}").trim_end()));
    format!("{head}\n{{\n{}}}\n", String::from_iter(indented))
}

fn summary(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| {
        let Meta::NameValue(doc) = &attribute.meta else { return None };
        Some(literal(&doc.value).replace('&', "&amp;").replace('<', "&lt;"))
    };
    let lines = Vec::from_iter(attributes.iter().filter_map(line));
    if lines.is_empty() {
        String::new()
    } else {
        format!("/// <summary>{}</summary>\n", lines.join("\n///").trim())
    }
}

fn literal(value: &Expr) -> String {
    match value {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_digits().to_owned(),
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => text.value(),
        Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => format!("-{}", literal(expr)),
        _ => panic!("only a plain number or text can be written as C#"),
    }
}

fn enumeration(item: &ItemEnum) -> String {
    let values = item.variants.iter().map(|variant| {
        let (_, value) = variant.discriminant.as_ref().expect("a C enum spells out its values");
        format!("{}{} = {},\n", summary(&variant.attrs), variant.ident, literal(value))
    });
    let name = item.ident.to_string().replace("Lookout", "");
    let access = if INTERNAL_ENUMS.contains(&name.as_str()) { "" } else { "public " };
    summary(&item.attrs) + &block(&format!("{access}enum {name} : uint"), &String::from_iter(values))
}

fn traits(api: &Declarations) -> String {
    let flags = api.constants.iter().filter_map(|constant| {
        let name = constant.ident.to_string().strip_prefix(TRAIT_PREFIX)?.to_upper_camel_case();
        Some(format!("{}{name} = {},\n", summary(&constant.attrs), literal(&constant.expr)))
    });
    block("[Flags]\npublic enum Traits : uint", &format!("None = 0,\n{}", String::from_iter(flags)))
}

fn constants(api: &Declarations) -> Vec<String> {
    let others = api.constants.iter().filter(|it| !it.ident.to_string().starts_with(TRAIT_PREFIX));
    let declared = others.map(|constant| {
        let name = constant.ident.to_string().replace("LOOKOUT_", "").to_upper_camel_case();
        format!("public const {} {name} = {};\n", api.value_type(&constant.ty, ""), literal(&constant.expr))
    });
    declared.collect()
}

fn senses() -> String {
    let names = SENSES.map(|(name, _)| format!("public const string {name} = {name:?};\n"));
    let about = "/// <summary>The built-in senses. Any other name is one of the game's own.</summary>\n";
    block(&format!("{about}public static class Senses"), &names.concat())
}

fn version() -> String {
    let about = "/// <summary>That of these files, as major * 1,000,000 + minor * 1,000 + patch.</summary>\n";
    let constant = format!("{about}public const uint Binding = {};", lookout_version());
    block("public static partial class LookoutVersion", &constant)
}

/// A named type's name, and the type between its angle brackets.
fn named(rust: &Type) -> (String, Option<&Type>) {
    let Type::Path(rust) = rust else { return Default::default() };
    let last = rust.path.segments.last().unwrap();
    let PathArguments::AngleBracketed(inner) = &last.arguments else { return (last.ident.to_string(), None) };
    let Some(GenericArgument::Type(inner)) = inner.args.first() else { return Default::default() };
    (last.ident.to_string(), Some(inner))
}

fn is_id(rust: &Type) -> bool {
    ["LookoutGuard", "LookoutTarget", "LookoutPlace", "LookoutLamp"].contains(&named(rust).0.as_str())
}

impl Declarations {
    fn type_name(&self, c_name: &str) -> String {
        let name = c_name.strip_prefix("Lookout").unwrap_or_else(|| panic!("C# has no form of `{c_name}`"));
        if self.structs.iter().any(|it| it.ident == c_name) && !PUBLIC_STRUCTS.contains(&name) {
            return format!("Raw{name}");
        }
        RENAMED.iter().find(|(from, _)| *from == name).map_or(name, |(_, to)| to).to_owned()
    }

    /// The type of a field, a result or a plain argument. An enum arrives as a `u32` that is named after it.
    fn value_type(&self, rust: &Type, name: &str) -> String {
        let as_enum = name.to_upper_camel_case();
        let is_enum = as_enum == "Traits" || !self.variants(&format!("Lookout{as_enum}")).is_empty();
        let csharp = match named(rust).0.as_str() {
            _ if matches!(rust, Type::Ptr(_)) => "IntPtr",
            _ if is_id(rust) => "ulong",
            "Box" => "IntPtr",
            "u32" if is_enum => &as_enum,
            "u32" => "uint",
            "u64" => "ulong",
            "i64" => "long",
            "f32" => "float",
            "f64" => "double",
            "usize" => "UIntPtr",
            "bool" => &format!("{ONE_BYTE}bool"),
            other => &self.type_name(other),
        };
        csharp.to_owned()
    }

    /// Every field is blittable, so a `bool` is a byte behind a property. Pointers are not for games.
    fn field(&self, field: &Field) -> String {
        let (name, about) = (field.ident.as_ref().unwrap().to_string(), summary(&field.attrs));
        let (public, private) = (name.to_upper_camel_case(), name.to_lower_camel_case());
        if named(&field.ty).0 == "bool" {
            format!("byte {private};\n{about}public bool {public} => {private} != 0;\n")
        } else if matches!(field.ty, Type::Ptr(_)) {
            format!("{about}internal IntPtr {private};\n")
        } else {
            let suffix = if is_id(&field.ty) { "Id" } else { "" };
            format!("{about}public {} {public}{suffix};\n", self.value_type(&field.ty, &name))
        }
    }

    fn structure(&self, item: &ItemStruct) -> String {
        let name = self.type_name(&item.ident.to_string());
        let access = if name.starts_with("Raw") { "" } else { "public " };
        let head = format!("[StructLayout(LayoutKind.Sequential)]\n{access}partial struct {name}");
        summary(&item.attrs) + &block(&head, &String::from_iter(item.fields.iter().map(|it| self.field(it))))
    }

    fn parameter(&self, parameter: &FnArg) -> Parameter {
        let FnArg::Typed(parameter) = parameter else { panic!("a C function has no `self`") };
        let Pat::Ident(name) = &*parameter.pat else { panic!("a C function's parameters have names") };
        let (rust_name, rust) = (name.ident.to_string(), &*parameter.ty);
        let name = rust_name.to_lower_camel_case();
        let mut passed = name.clone();
        let csharp = match (rust, named(rust).1) {
            (Type::Ptr(list), _) => {
                let item = match named(&list.elem).0.as_str() {
                    "Option" => "IntPtr".to_owned(),
                    "c_char" | "u8" => "byte".to_owned(),
                    _ => self.value_type(&list.elem, ""),
                };
                format!("[{}] {item}[]", if list.mutability.is_some() { "Out" } else { "AllowNull" })
            }
            // `Option<&mut MaybeUninit<T>>` takes a result, and any other reference is a handle.
            (_, Some(Type::Reference(to))) => match named(&to.elem) {
                (_, Some(result)) => {
                    let csharp = self.value_type(result, "");
                    let marshalling = if csharp.starts_with(ONE_BYTE) { ONE_BYTE } else { "" };
                    let declared = format!("{marshalling}out {} result", &csharp[marshalling.len()..]);
                    return Parameter { declared, passed: "out result".to_owned() };
                }
                (handle, None) => {
                    if handle == "LookoutWorld" {
                        passed += if to.mutability.is_some() { ".Changing()" } else { ".Flushed()" };
                    }
                    self.type_name(&handle)
                }
            },
            (_, Some(owned)) => self.value_type(owned, ""),
            (_, None) => self.value_type(rust, &rust_name),
        };
        Parameter { declared: format!("{csharp} {name}"), passed }
    }

    fn signature(&self, item: &ItemFn) -> String {
        let result = match &item.sig.output {
            ReturnType::Default => "void".to_owned(),
            ReturnType::Type(_, rust) => self.value_type(rust, ""),
        };
        let parameters = Vec::from_iter(item.sig.inputs.iter().map(|it| self.parameter(it).declared));
        format!("{result} {}({})", item.sig.ident, parameters.join(", "))
    }

    fn import(&self, item: &ItemFn) -> String {
        let import = "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]";
        format!("{import}\npublic static extern {};\n", self.signature(item))
    }

    fn call(&self, item: &ItemFn) -> String {
        let signature = self.signature(item).replace(ONE_BYTE, "");
        let arguments = Vec::from_iter(item.sig.inputs.iter().map(|it| self.parameter(it).passed));
        format!("public static {signature} =>\n    Imports.{}({});\n", item.sig.ident, arguments.join(", "))
    }
}

struct Parameter {
    declared: String,
    /// How it is handed on to the import.
    passed: String,
}
