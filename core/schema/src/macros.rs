/// Declares structs and enums together with their [`Shape`](crate::Shape).
///
/// A field reads `name: Type = default => meaning`. Its doc comment is its help text, and the
/// meaning is built from [`setting`](crate::setting). A field with no default must be given, and
/// such fields are the arguments of the struct's `new`.
///
/// A field or a variant that came after release 1 names its format in `#[since(2)]`, under its doc comment.
/// What is inside it need not. Such a field needs a default that keeps older files meaning what they meant.
///
/// An enum that is declared as `Name: Traits` gives each variant a value of that type, after `=>`. The value may
/// use the variant's fields, and `traits()` returns it.
///
/// ```
/// use lookout_schema::{described, parse, read};
///
/// described! {
///     /// A lamp.
///     pub struct Lamp {
///         /// How far it shines.
///         radius: f32 = 6.0 => metres(20.0),
///         /// Whether it goes on and off.
///         #[since(2)]
///         flickers: bool = false,
///     }
///
///     /// What feeds a lamp, and for how many hours.
///     pub enum Fuel: f32 {
///         /// A candle.
///         Wax => 4.0,
///         /// A tank.
///         Oil(litres: f32) => litres * 20.0,
///     }
/// }
///
/// let text = parse("(radius: 4)", 0).unwrap();
/// assert_eq!(read::<Lamp>(&text).unwrap().radius, 4.0);
/// assert_eq!(Fuel::Oil(0.5).traits(), 10.0);
/// ```
#[macro_export]
macro_rules! described {
    () => {};

    (
        $(#[doc = $doc:literal])*
        pub struct $name:ident {
            $(
                $(#[doc = $help:literal])*
                $(#[since($since:literal)])?
                $field:ident : $type:ty $(= $default:expr)? $(=> $setting:expr)?
            ),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $( $(#[doc = $help])* pub $field: $type, )* }

        $crate::described!(@new $name [] [] $( ($field: $type $(= $default)?) )*);

        impl $crate::Described for $name {
            fn shape() -> $crate::Shape {
                static FIELDS: ::std::sync::LazyLock<Vec<$crate::Field>> = ::std::sync::LazyLock::new(|| {
                    $crate::register(vec![$(
                        $crate::described!(@field [$($help)*] [$($since)?] $field: $type, [$($default)?] [$($setting)?])
                    ),*])
                });
                $crate::Shape::Struct(&FIELDS)
            }
            fn from_node(node: &$crate::Node) -> Option<Self> {
                Some(Self { $( $field: $crate::described!(@read node.get(stringify!($field)), [$($default)?]), )* })
            }
            fn to_node(&self) -> $crate::Node {
                let fields = vec![$( $crate::Entry::new(stringify!($field), $crate::Described::to_node(&self.$field)) ),*];
                $crate::Value::Fields(None, fields).into()
            }
        }
        $crate::described!($($rest)*);
    };

    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:path),*)])?
        pub enum $name:ident $(: $traits:ty)? {
            $(
                $(#[doc = $about:literal])*
                $(#[since($variant_since:literal)])?
                $variant:ident
                $( ( $only:ident : $only_type:ty $(=> $only_setting:expr)? ) )?
                $( { $(
                    $(#[doc = $help:literal])*
                    $(#[since($since:literal)])?
                    $field:ident : $type:ty $(= $default:expr)? $(=> $setting:expr)?
                ),* $(,)? } )?
                $(=> $own_traits:expr)?
            ),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq $($(, $derive)*)?)]
        #[non_exhaustive]
        pub enum $name {
            $( $(#[doc = $about])* $variant $( ($only_type) )? $( { $( $(#[doc = $help])* $field: $type, )* } )?, )*
        }

        impl $crate::Described for $name {
            fn shape() -> $crate::Shape {
                static VARIANTS: ::std::sync::LazyLock<Vec<$crate::Variant>> = ::std::sync::LazyLock::new(|| $crate::register(vec![$(
                    ($crate::Variant {
                        name: stringify!($variant),
                        help: concat!($($about),*).trim().to_owned(),
                        positional: !stringify!($($only)?).is_empty(),
                        fields: $crate::register(vec![
                            $( $crate::described!(@field [] [] $only: $only_type, [] [$($only_setting)?]) )?
                            $($( $crate::described!(@field [$($help)*] [$($since)?] $field: $type, [$($default)?] [$($setting)?]) ),*)?
                        ]),
                    }, None $(.or(Some($variant_since)))?)
                ),*]));
                $crate::Shape::Choice(&VARIANTS)
            }
            fn from_node(node: &$crate::Node) -> Option<Self> {
                Some(match node.tag()? {
                    $(
                        stringify!($variant) => Self::$variant
                            $( (<$only_type as $crate::Described>::from_node(node.items().first()?)?) )?
                            $( { $( $field: $crate::described!(@read node.get(stringify!($field)), [$($default)?]), )* } )?,
                    )*
                    _ => return None,
                })
            }
            fn to_node(&self) -> $crate::Node {
                match self {
                    $(
                        Self::$variant $( ($only) )? $( { $($field),* } )? => {
                            $crate::described!(@write $variant $( ($only) )? $( { $($field)* } )?)
                        }
                    )*
                }
                .into()
            }
        }
        $crate::described!(
            @traits $name [$($traits)?] $( ($variant [$( ($only) )? $( { $($field),* } )?] [$($own_traits)?]) )*
        );
        $crate::described!($($rest)*);
    };

    (@traits $name:ident [] $( ($variant:ident $fields:tt []) )*) => {};
    (@traits $name:ident [$traits:ty] $( ($variant:ident [$($fields:tt)*] [$($own:expr)?]) )*) => {
        impl $name {
            /// What its declaration says about it.
            #[allow(unused_variables)]
            pub fn traits(&self) -> $traits {
                match self { $( Self::$variant $($fields)* => $crate::described!(@own $variant $($own)?), )* }
            }
        }
    };
    (@own $variant:ident $own:expr) => { $own };
    (@own $variant:ident) => {
        compile_error!(concat!("`", stringify!($variant), "` needs its traits after `=>`, as the other variants have"))
    };

    (@field [$($help:literal)*] [$($since:literal)?] $field:ident : $type:ty, [$($default:expr)?] [$($setting:expr)?]) => {
        ($crate::Field {
            name: stringify!($field),
            help: concat!($($help),*).trim().to_owned(),
            setting: { use $crate::setting::*; [$($setting,)? plain()][0] },
            shape: <$type as $crate::Described>::shape,
            default: None $(.or(Some(<$type as $crate::Described>::to_node(&$default))))?,
        }, None $(.or(Some($since)))?)
    };

    (@read $node:expr, []) => { $crate::Described::from_node($node?)? };
    (@read $node:expr, [$default:expr]) => {
        match $node { Some(node) => $crate::Described::from_node(node)?, None => $default }
    };

    (@write $variant:ident) => { $crate::Value::Word(stringify!($variant).to_owned()) };
    (@write $variant:ident ($only:ident)) => {
        $crate::Value::Tuple(Some(stringify!($variant).to_owned()), vec![$crate::Described::to_node($only)])
    };
    (@write $variant:ident { $($field:ident)* }) => {
        $crate::Value::Fields(
            Some(stringify!($variant).to_owned()),
            vec![$( $crate::Entry::new(stringify!($field), $crate::Described::to_node($field)) ),*],
        )
    };

    // Sorts fields into those that must be given and those with defaults.
    (@new $name:ident [$($given:tt)*] [$($rest:tt)*] ($field:ident : $type:ty) $($more:tt)*) => {
        $crate::described!(@new $name [$($given)* ($field: $type)] [$($rest)*] $($more)*);
    };
    (@new $name:ident [$($given:tt)*] [$($rest:tt)*] ($field:ident : $type:ty = $default:expr) $($more:tt)*) => {
        $crate::described!(@new $name [$($given)*] [$($rest)* ($field = $default)] $($more)*);
    };
    (@new $name:ident [] [$( ($field:ident = $default:expr) )*]) => {
        impl Default for $name {
            fn default() -> Self { Self { $( $field: $default, )* } }
        }
    };
    (@new $name:ident [$( ($given:ident : $type:ty) )+] [$( ($field:ident = $default:expr) )*]) => {
        impl $name {
            /// Takes the fields that have no default.
            pub fn new($( $given: $type ),+) -> Self { Self { $( $given, )+ $( $field: $default, )* } }
        }
    };
}
