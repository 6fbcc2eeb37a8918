//! Files as people save them give the same result as clean ones.

use pretty_assertions::assert_eq;

use crate::memory::migrate;
use crate::sandbox::{NEW, OLD, Sandbox};

const CLEAN: &str = r#"# Größe: 大
resource "aws_security_group" "web" {
  name = "${lower("WEB")}" # größer

  ingress = [{
    from_port = "${7 / 2}"
  }]

  tags {
    Name = "${length("ü")}"
  }
}
"#;

#[track_caller]
fn assert_commutes(save: impl Fn(&str) -> String) {
    assert_eq!(migrate(&save(CLEAN)).main(), save(migrate(CLEAN).main()));
}

#[test]
fn crlf() {
    assert_commutes(|text| text.replace('\n', "\r\n"));
}

#[test]
fn mixed_line_ends() {
    assert_commutes(|text| text.replacen('\n', "\r\n", 2));
}

#[test]
fn a_byte_order_mark() {
    assert_commutes(|text| format!("\u{feff}{text}"));
}

#[test]
fn tabs() {
    assert_commutes(|text| text.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t"));
}

#[test]
fn no_final_newline() {
    assert_commutes(|text| text.trim_end().to_owned());
}

#[test]
fn empty_files_and_names_with_spaces() {
    let sandbox =
        Sandbox::with([("my äpp/the main.tf", OLD), ("my äpp/empty.tf", ""), ("my äpp/terraform.tfvars", "")]);
    sandbox.pipe(&sandbox.run(&[]).exits(0).stdout, "git", &["apply"]).exits(0);
    assert_eq!([sandbox.read("my äpp/the main.tf"), sandbox.read("my äpp/empty.tf")], [NEW, ""]);
}

#[test]
fn other_encodings_and_conflict_markers_are_named_as_the_cause() {
    let utf16 = |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let conflict = format!("<<<<<<< HEAD\n{OLD}=======\n{NEW}>>>>>>> other\n");
    for (content, cause) in [
        (b"# caf\xe9\n".to_vec(), "not UTF-8"),
        (utf16(&format!("\u{feff}{OLD}")), "not UTF-8"),
        (utf16(OLD), "not UTF-8"),
        (conflict.into_bytes(), "merge-conflict markers"),
    ] {
        let sandbox = Sandbox::with([("main.tf", content), ("other.tf", OLD.into())]);
        let before = sandbox.tree();
        sandbox.run(&["--write"]).exits(2).says(cause).says("main.tf:1:");
        assert_eq!(sandbox.tree(), before);
    }
}

#[test]
fn old_mac_line_ends_and_no_break_spaces_are_named_as_the_cause() {
    let refuses = |text: String| Sandbox::with([("main.tf", text)]).run(&[]).exits(2);
    refuses(OLD.replace('\n', "\r") + "output \"b\" }").says("CR alone");
    refuses(OLD.replace("value =", "value\u{a0}=")).says("no-break space").says("main.tf:2:8");
}
