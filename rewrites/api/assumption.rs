//! Everything that tflift takes to be true without proof. A rule that counts on one of these says so through
//! `Context::assumes`, and `docs/assumptions.md` has the same list as a table.

macro_rules! assumptions {
    ($($variant:ident, $name:literal, $statement:literal, $otherwise:literal, $grounds:literal;)*) => {
        /// Something that the tree cannot show, and that would otherwise put a guard or a finding on most modules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Assumption {
            $(#[doc = $statement] $variant,)*
        }

        impl Assumption {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// Why a default may rest on it.
            #[cfg(test)]
            fn grounds(self) -> &'static str {
                match self {
                    $(Self::$variant => $grounds,)*
                }
            }

            /// Its name in reports, which never changes.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What is assumed, as Markdown.
            pub fn statement(self) -> &'static str {
                match self { $(Self::$variant => $statement,)* }
            }

            /// What happens if it does not hold, and what to do then, as Markdown.
            pub fn otherwise(self) -> &'static str {
                match self { $(Self::$variant => $otherwise,)* }
            }
        }
    };
}

assumptions! {
    PlainValues, "plain-values",
    "A value from outside the tree, such as a caller's argument or a remote module's output, is no bare bool where its text or its number is used, and no bare number or `\"True\"` where it is a condition. In a list or map that is searched or encoded, it is a string.",
    "`1` becomes `true`, or the plan fails. Migrate callers and modules in one run, or quote those values.",
    "The caller gets a finding for the call when it is migrated.";

    PlainText, "plain-text",
    "Text from outside the tree is ASCII where it is measured or cut, and has no leading zero where it is a number.",
    "`length` and `substr` count characters and not bytes, and `\"010\"` is 10 and not 8.",
    "Only a contrived value breaks it, such as a name with an umlaut that is cut to a length.";

    PlainNumbers, "plain-numbers",
    "A number that is printed as a float or with `%v` lies between 0.0001 and a million, and one from outside the tree is whole.",
    "`2e+06` becomes `2000000`, or a fraction gets more digits. Write `format(\"%g\", pow(x, 1))`.",
    "Only a contrived value breaks it.";

    NotNegative, "not-negative",
    "A number from outside the tree is not negative, unless the tree gives the same variable a negative value.",
    "`floor()` rounds a negative quotient down, where 0.11 rounded toward zero, and a product can be `-0`.",
    "Only a contrived value breaks it, such as a negative size.";

    NotEmpty, "not-empty",
    "A variable is not empty if none of its values in the tree is, or if it is a string with no value there. Nor is an attribute whose name ends in `id`, `arn` or `name`.",
    "`coalesce` of it fails in the plan. Put `try(..., \"\")` around the call.",
    "Terraform fails loudly.";

    SwitchesStaySwitches, "switches-stay-switches",
    "A variable whose values in the tree are all bools is given no number but 0 or 1.",
    "`var.on ? 1 : 0` fails in the plan. Make the default a number, and drop the conditional.",
    "Terraform fails loudly.";

    SameShape, "same-shape",
    "A list or map from outside the tree is nested as deeply as the values that the tree gives the same variable. A value of unknown shape in brackets is no list of lists.",
    "Terraform rejects it for a type such as `list(string)`: change the type to `any`. Or `flatten()` takes it apart: write `concat()`.",
    "Terraform fails loudly. A list of lists in brackets is contrived, since 0.11 could hardly read one.";

    SameState, "same-state",
    "A remote state whose bucket or key comes from a variable reads the root that the variable's values in the tree name, or else the one whose backend files fit the rest of the key, or a root with outputs of the same shapes.",
    "An output that was a list there is text here, or the reverse, and the plan fails. Write `flatten([...])` around it.",
    "Terraform fails loudly.";

    WholeMaps, "whole-maps",
    "No map is given in part through `-var` or `TF_VAR_`.",
    "It replaces the default, where 0.11 merged the two. Pass the whole map.",
    "Only a contrived value breaks it: a map on the command line that leaves out keys of the default.";

    BoolsStayBools, "bools-stay-bools",
    "What is outside the tree uses neither the text of a bare bool nor the type of a number. That is a remote module, an argument with no schema other than `tags`, `labels` and `annotations`, a reader of a root with no `backend` block, or a caller of a module whose output has a bare bool in its brackets.",
    "`1` becomes `true` there, or a comparison with `\"2\"` turns false. Quote the value at its source: `\"1\"` for `true`.",
    "The call of a module that tflift cannot see gets a finding. The other uses are contrived.";

    NoBoolWords, "no-bool-words",
    "A map or list that is read whole from a remote state, a data source or a resource holds no `\"true\"` or `\"false\"` beyond those that the tree shows. A fetched map that is copied whole into an argument, an entry of one that is compared or copied into a map such as `tags`, and the result of an `external` program, are reported all the same.",
    "0.11 read them as `1` and `0`, and later releases do not. Follow the entry with `? 1 : 0`.",
    "Only a contrived value breaks it, such as an id that is spelled `true`.";

    KnownCallers, "known-callers",
    "A module that the tree calls has no callers elsewhere, unless all its calls come from folders below its own, such as `examples/`.",
    "Such a caller passes a variable that was renamed, or a value that does not fit the variable's new type. Migrate both in one run.",
    "Terraform fails loudly.";

    PlainTemplates, "plain-templates",
    "A template that tflift cannot find in the tree is written for the template provider 2.x, reads only the variables that it is given, and calls neither `list()` nor `map()`.",
    "The plan fails, or `$$` in it no longer gives `$`. Write `%%{`, `$`, brackets and braces, and give each missing variable as null.",
    "Terraform fails loudly. A `$$` needs the provider 1.x, which a pin would show.";

    TextFiles, "text-files",
    "A file that tflift cannot find in the tree, and that is used as text, is UTF-8. One whose name ends in `.zip`, `.jar`, `.gz`, `.tgz`, `.pfx` or `.p12` gets a finding.",
    "`file()` fails in the plan. Pass the file on with `filebase64()`.",
    "Terraform fails loudly.";

    UsualForms, "usual-forms",
    "Where neither a schema nor the module tells, braces named `tags`, `labels`, `annotations`, `triggers`, `keepers`, `vars` or `variables` are a map, and other braces in brackets are blocks.",
    "`terraform validate` names the line. Give tflift the provider's schema with `--schema`.",
    "Terraform fails loudly.";

    NewestOldProvider, "newest-old-provider",
    "A 0.11 root module with no upper bound for a provider, and no release of it in `.terraform/plugins`, runs with the newest major release that 0.11 can use and that accepts its code, such as aws 2.",
    "The plan shows that provider's own changes, or Terraform says that a newer release wrote the state. Change the pin to the release that `terraform version` lists.",
    "Only a contrived setup breaks it: `init` of 0.11 takes that release in every new checkout.";

    WholeDivisors, "whole-divisors",
    "In code that `0.12upgrade` or a person has converted, and whose state 0.11 wrote, `n / 2` outside `ceil` was not `n / 2.0`.",
    "The quotient loses its fraction. Take off the `floor()`.",
    "Only a contrived value breaks it: a fraction that someone wanted from `n / 2.0`.";
}

#[cfg(test)]
mod tests {
    use super::Assumption;

    /// With `TFLIFT_UPDATE=1`, rewrites the table.
    #[test]
    fn the_manual_has_a_row_for_each_assumption_and_no_other() {
        const HEAD: &str =
            "| name | assumption | if it does not hold | why it is safe to assume |\n| --- | --- | --- | --- |\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/assumptions.md");
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (before, rest) = page.split_once(HEAD).expect("the page has the table");
        let (rows, after) = rest.split_at(rest.find("\n\n").map_or(rest.len(), |end| end + 1));
        let row = |each: &Assumption| {
            format!("| `{}` | {} | {} | {} |\n", each.name(), each.statement(), each.otherwise(), each.grounds())
        };
        let wanted: String = Assumption::ALL.iter().map(row).collect();
        if std::env::var_os("TFLIFT_UPDATE").is_some() {
            return std::fs::write(path, [before, HEAD, &wanted, after].concat()).unwrap();
        }
        pretty_assertions::assert_eq!(wanted, rows);
    }
}
