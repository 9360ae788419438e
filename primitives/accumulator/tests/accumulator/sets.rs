use pairlane_accumulator::files::{Column, Notation, SetError, SetFile, SetFormat};
use pairlane_host::Fr;

fn set(text: &str, notation: Notation) -> Result<Vec<Fr>, SetError> {
    let file =
        SetFile::read(text.into(), &SetFormat { notation: Some(notation), column: None }, 3)?;
    Ok(file.entries().iter().map(|entry| entry.element).collect())
}

/// A `name` that is a number selects a column of a file with no header row.
fn make_csv_format(name: &str) -> SetFormat {
    let has_header = name.parse::<u32>().is_err();
    SetFormat {
        notation: None,
        column: Some(Column { name: name.into(), has_header, delimiter: None }),
    }
}

fn read_texts(text: &str, format: &SetFormat) -> Result<Vec<String>, String> {
    let file = SetFile::read(text.into(), format, 10).map_err(|error| error.to_string())?;
    Ok(file.entries().iter().map(|entry| entry.text.clone()).collect())
}

#[test]
fn a_set_is_read_as_people_save_it() {
    let expected = Ok(vec![Fr::hash(b"Ann Lee"), Fr::hash(b"007")]);
    for text in ["Ann Lee\n007", "\u{feff}Ann Lee \r\n\r\n\t007\r\n", "Ann Lee\r007\r"] {
        assert_eq!(set(text, Notation::Text), expected);
    }
    assert_eq!(set("0XAB\n6c", Notation::Hex), Ok(vec![Fr::hash(&[0xab]), Fr::hash(b"l")]));
    assert_eq!(set("255\n0x0A", Notation::Scalar), Ok(vec![Fr::from(255), Fr::from(10)]));
}

#[test]
fn an_account_is_the_same_on_every_network() {
    let generic = set("5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY", Notation::Ss58).unwrap();
    let polkadot = set("15oF4uVJwmo4TdGW7VfQxNLavjCXviqxT9S1MgbjMNHr6Sp5", Notation::Ss58).unwrap();
    let bytes = "d43593c715fdd31c61141abd04a99fd6822c8558854ccde39a5684e7a56da27d";
    assert_eq!(generic, polkadot);
    assert_eq!(generic, set(bytes, Notation::Hex).unwrap());
}

#[test]
fn a_bad_set_is_refused_with_its_line() {
    let message = |text: &str, notation| set(text, notation).unwrap_err().to_string();
    assert_eq!(message("ab\n\nAB", Notation::Hex), "line 3 repeats the element of line 1");
    assert_eq!(message("a\nb\nc\nd", Notation::Text), "line 4 is past the limit of 3 elements");
    assert!(message("1\n-2", Notation::Scalar).starts_with("line 2: \"-2\" is not an integer"));
    assert!(message(&"9".repeat(77), Notation::Scalar).ends_with("is not below the group order r"));
    assert!(message("5Grw", Notation::Ss58).contains("not an SS58 address"));
}

#[test]
fn an_ambiguous_line_needs_a_notation() {
    for (line, remedy) in [
        ("\"Ann\"", "--column"),
        ("Ann,31", "--column"),
        ("Ann;31", "--column"),
        ("Ann\t31", "--column"),
        ("5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY", "--as ss58"),
        ("0x52908400098527886E0F7030069857D2E4169EE7", "--as hex"),
        ("Ann\u{200b}", "U+200B"),
        ("Ann\u{a0}Lee", "U+00A0"),
        ("Jose\u{301}", "NFC"),
    ] {
        let message = read_texts(&format!("Bob\r\n\r\n{line}"), &SetFormat::default()).unwrap_err();
        assert!(message.starts_with("line 3: ") && message.contains(remedy), "{message}");
        assert!(message.contains("--as text"), "{message}");
        assert_eq!(set(line, Notation::Text), Ok(vec![Fr::hash(line.as_bytes())]));
    }
    let plain = ["José", "O'Brien", "007", "李雷", "a@b.org", "cafe"];
    assert_eq!(read_texts(&plain.join("\n"), &SetFormat::default()).unwrap(), plain);
}

#[test]
fn a_column_is_read_as_spreadsheets_save_it() {
    for (text, name) in [
        ("id,name\n1,\"Lee, Ann\"\n2,007", "name"),
        ("\u{feff}\r\nName ;id\r\nLee, Ann;1\r\n;\r\n\r\n;3\r\n007;2\r\n", "NAME"),
        ("note\tname\r\"a\rb\"\tLee, Ann\r\t 007 \r", "name"),
        ("1,\"Lee, Ann\"\n2,007\n", "2"),
    ] {
        assert_eq!(
            read_texts(text, &make_csv_format(name)).unwrap(),
            ["Lee, Ann", "007"],
            "{text:?}"
        );
    }
    for (text, name, cause) in [
        ("id,name\n1,Ann", "mail", "there is no column \"mail\""),
        ("1,Ann", "3", "there is no column \"3\""),
        ("name,Name\nAnn,Bob", "name", "more than one column named"),
        ("a;b,c\n", "1", "--delimiter"),
        ("name,id\r\nAnn,1\r\nLee, Bob,2", "name", "line 3: \"Lee, Bob,2\" has 3 cells"),
        (
            "name,note\nAnn,\"x\nBob,y\n",
            "name",
            "line 2: \"Ann,\\\"x\\nBob,y\" has an unclosed quote",
        ),
        ("name,note\nAnn,\"x\nBob,y\nCy,\"z\n", "name", "has an unclosed quote"),
        ("id,name\n1, \"Ann\"", "name", "is quoted"),
    ] {
        let message = read_texts(text, &make_csv_format(name)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_edit_preserves_the_rest_of_the_file() {
    let edit =
        |edit: fn(&SetFile, &SetFile) -> String, format: &SetFormat, set: &str, subset: &str| {
            let subset = SetFile::read_subset(subset.into(), format, 10).unwrap();
            edit(&SetFile::read(set.into(), format, 10).unwrap(), &subset)
        };
    let (add, remove) = (SetFile::format_with, SetFile::format_without);
    let (lines, text) = (SetFormat::default(), "\u{feff}Ann\r\n\r\n Bob");
    assert_eq!(edit(add, &lines, text, "Cy\n"), "\u{feff}Ann\r\n\r\n Bob\r\nCy\r\n");
    assert_eq!(edit(remove, &lines, text, "Ann"), "\u{feff}\r\n Bob");
    assert_eq!(edit(add, &lines, "", "Cy"), "Cy\n");

    let (csv, text) = (make_csv_format("name"), "id;name\r\n1;Ann\r\n\r\n2;Bob\r\n");
    assert_eq!(edit(remove, &csv, text, "Ann"), "id;name\r\n\r\n2;Bob\r\n");
    assert_eq!(edit(remove, &csv, text, "name\nBob"), "id;name\r\n1;Ann\r\n\r\n");
    assert_eq!(edit(add, &csv, text, "id;name\n3;Cy\n"), format!("{text}3;Cy\r\n"));
    assert_eq!(edit(add, &csv, text, "name,x\nC;y,1\n"), format!("{text};\"C;y\"\r\n"));
}
