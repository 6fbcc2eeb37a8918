use super::*;

const EIP: &str = r#"
rename "aws_eip" {
  names = { vpc = "domain" }
  value = it ? "vpc" : null
  read  = it == "vpc"
}"#;

const RULE: &str = r#"
reshape "aws_lb_listener_rule" {
  in   = "condition"
  when = old.field == "host-header" && old.values != null
  take = ["field", "values"]
  write {
    host_header {
      values = old.values
    }
  }
  message = "Write host_header."
}"#;

const TAGS: &str = r#"
reshape "aws_autoscaling_group" {
  take = ["tags"]
  write {
    dynamic "tag" {
      for_each = old.tags
      content {
        key   = tag.value.key
        value = tag.value.value
      }
    }
  }
  ignored_as = { tags = "tag" }
}"#;

const CPU: &str = r#"
reshape "aws_instance" {
  take = ["cpu_core_count"]
  write {
    cpu_options {
      core_count = old.cpu_core_count
    }
  }
}
reshape "aws_instance" {
  take = ["cpu_threads_per_core"]
  write {
    cpu_options {
      threads_per_core = old.cpu_threads_per_core
    }
  }
}"#;

const SHARDS: &str = r#"
reshape "aws_elasticache_replication_group" {
  take = ["cluster_mode.num_node_groups"]
  write {
    num_node_groups = old.cluster_mode.num_node_groups
  }
  message = "Lift it."
}"#;

const ENGINE: &str = "default \"aws_db_instance\" {\n  argument = \"storage_type\"\n  value = \"gp2\"\n}";

#[test]
fn a_renamed_value_is_folded_or_left_to_terraform() {
    let eip = |lines| resource("aws_eip", lines);
    from_aws_2(EIP, &eip("vpc = true # for the gateway")).gives(&eip("domain = \"vpc\" # for the gateway"));
    from_aws_2(EIP, &eip("vpc      = false\ninstance = \"i\"")).gives(&eip("instance = \"i\""));
    from_aws_2(EIP, &eip("vpc = var.a ? var.b : var.c"))
        .gives(&eip("domain = (var.a ? var.b : var.c) ? \"vpc\" : null"));
}

#[test]
fn a_rename_never_sets_an_argument_twice() {
    from_aws_2(EIP, &resource("aws_eip", "vpc    = true\ndomain = \"vpc\"")).stays();
}

#[test]
fn a_rename_reaches_dynamic_blocks_and_ignored_changes() {
    let recipe = "rename \"aws_budgets_budget\" {\n  names = { cost_filters = \"cost_filter\" }\n}";
    let body = "dynamic \"cost_filters\" {\n  for_each = var.filters\n  content {\n    name = cost_filters.key\n  }\n}\n\nlifecycle {\n  ignore_changes = [cost_filters]\n}";
    from_aws_2(recipe, &resource("aws_budgets_budget", body)).rewrites(&[("cost_filters", "cost_filter")]);
}

#[test]
fn a_dropped_argument_leaves_ignore_changes_too() {
    let recipe = "drop \"aws_vpc\" {\n  argument = \"enable_classiclink\"\n}";
    let vpc = |first: &str, ignored: &str| {
        resource("aws_vpc", &format!("{first}\n\nlifecycle {{\n  ignore_changes = [{ignored}]\n}}"))
    };
    from_aws_2(recipe, &vpc("cidr_block         = \"c\"\nenable_classiclink = false", "tags, enable_classiclink"))
        .gives(&vpc("cidr_block = \"c\"", "tags"));
}

#[test]
fn a_default_is_written_only_where_nothing_sets_it() {
    let database = |lines| resource("aws_db_instance", lines);
    from_aws_2(ENGINE, &database("storage_type = \"io1\"")).stays();
    from_aws_2(
        ENGINE,
        &format!("{}--- main_override.tf\n{}", database("port = 1"), database("storage_type = \"io1\"")),
    )
    .stays();
    from_aws_2(ENGINE, &database("port = 1\n\ntimeouts {}"))
        .gives(&database("port         = 1\nstorage_type = \"gp2\"\n\ntimeouts {}"));
}

#[test]
fn a_block_on_one_line_is_opened_for_a_second_argument() {
    from_aws_2(ENGINE, "resource \"aws_db_instance\" \"a\" { port = 1 }\n")
        .gives(&resource("aws_db_instance", "port         = 1\nstorage_type = \"gp2\""));
}

#[test]
fn a_default_is_reported_if_the_old_release_is_unknown() {
    let text = resource("aws_db_instance", "port = 1");
    trial(UPGRADE, &[("aws-5", ENGINE)], &text).reports("if it was an earlier one, write `storage_type = \"gp2\"`");
}

#[test]
fn a_recipe_is_void_for_a_target_that_undid_its_change() {
    from_aws_2(&ENGINE.replace("\n}", "\n  until = 6\n}"), &resource("aws_db_instance", "port = 1")).stays();
}

#[test]
fn arguments_are_wrapped_in_a_block_if_the_condition_holds() {
    let rule = |lines: &str| resource("aws_lb_listener_rule", &format!("condition {{\n{lines}\n}}"));
    from_aws_2(RULE, &rule("  field  = \"path-pattern\"\n  values = var.paths")).stays();
    from_aws_2(RULE, &rule("  field  = \"host-header\"\n  values = var.hosts"))
        .gives(&rule("  host_header {\n    values = var.hosts\n  }"));
}

#[test]
fn a_condition_is_decided_by_a_local_and_not_by_a_variable_that_can_be_set() {
    let rule =
        |field: &str| resource("aws_lb_listener_rule", &format!("condition {{\n  field  = {field}\n  values = []\n}}"));
    from_aws_2(RULE, &(rule("var.field") + &variable("field", "\"host-header\"")))
        .reporting("aws 5: Write host_header.")
        .stays();
    from_aws_2(RULE, &(rule("local.field") + "locals {\n  field = \"host-header\"\n}\n"))
        .rewrites(&[("field  = local.field\n    values = []", "host_header {\n      values = []\n    }")]);
}

#[test]
fn a_literal_list_gives_plain_blocks_and_any_other_a_dynamic_one() {
    let group = |lines| resource("aws_autoscaling_group", lines);
    from_aws_2(TAGS, &group("tags = [{ key = \"a\", value = var.a }, { \"key\" = \"b\", value = 2 }]"))
        .gives(&group("tag {\n  key   = \"a\"\n  value = var.a\n}\n\ntag {\n  key   = \"b\"\n  value = 2\n}"));
    from_aws_2(TAGS, &group("tags = var.tags\n\nlifecycle {\n  ignore_changes = [tags]\n}")).gives(&group(
        "dynamic \"tag\" {\n  for_each = var.tags\n\n  content {\n    key   = tag.value.key\n    value = tag.value.value\n  }\n}\n\nlifecycle {\n  ignore_changes = [tag]\n}",
    ));
}

#[test]
fn two_recipes_fill_one_block_whether_or_not_it_exists() {
    let instance = |lines| resource("aws_instance", lines);
    let both = instance("cpu_options {\n  core_count       = 2\n  threads_per_core = 1\n}");
    from_aws_2(CPU, &instance("cpu_core_count       = 2\ncpu_threads_per_core = 1")).gives(&both);
    from_aws_2(CPU, &instance("cpu_threads_per_core = 1\n\ncpu_options {\n  core_count = 2\n}")).gives(&both);
}

#[test]
fn a_block_goes_once_all_is_lifted_out_of_it() {
    let group = |lines| resource("aws_elasticache_replication_group", lines);
    from_aws_2(
        SHARDS,
        &(group("cluster_mode {\n  num_node_groups = 3\n}")
            + &output("aws_elasticache_replication_group.a.cluster_mode[0].num_node_groups")),
    )
    .gives(&(group("num_node_groups = 3") + &output("aws_elasticache_replication_group.a.num_node_groups")));
    from_aws_2(
        SHARDS,
        &group("dynamic \"cluster_mode\" {\n  for_each = var.modes\n  content {\n    num_node_groups = 3\n  }\n}"),
    )
    .reporting("Lift it.")
    .stays();
}

#[test]
fn a_block_that_moves_takes_the_edits_inside_it_along() {
    let recipes = r#"
reshape "aws_kinesis_firehose_delivery_stream" {
  take = ["s3_configuration"]
  write {
    redshift_configuration {
      s3_configuration = old.s3_configuration
    }
  }
}
rename "aws_kinesis_firehose_delivery_stream" {
  in    = "s3_configuration"
  names = { buffer_size = "buffering_size" }
}"#;
    let stream = |lines| resource("aws_kinesis_firehose_delivery_stream", lines);
    from_aws_2(
        recipes,
        &stream("s3_configuration {\n  buffer_size = 5 # MB\n}\n\nredshift_configuration {\n  username = \"u\"\n}"),
    )
    .gives(&stream(
        "redshift_configuration {\n  username = \"u\"\n\n  s3_configuration {\n    buffering_size = 5 # MB\n  }\n}",
    ));
}

#[test]
fn a_later_recipe_takes_over_where_an_earlier_one_cannot_write() {
    let recipes = r#"
reshape "aws_flow_log" {
  take = ["log_group_name"]
  write {
    log_destination = attribute_of(old.log_group_name, "aws_cloudwatch_log_group.name", "id")
  }
}
reshape "aws_flow_log" {
  take = ["log_group_name"]
  write {
    log_destination = "${data_source("aws_partition").partition}:${old.log_group_name}"
  }
}"#;
    let log = |line| resource("aws_flow_log", line);
    from_aws_2(recipes, &log("log_group_name = aws_cloudwatch_log_group.g[0].name"))
        .gives(&log("log_destination = aws_cloudwatch_log_group.g[0].id"));
    from_aws_2(recipes, &log("log_group_name = \"flows\"")).gives(
        &(log("log_destination = \"${data.aws_partition.current.partition}:flows\"")
            + "\ndata \"aws_partition\" \"current\" {}\n"),
    );
}

#[test]
fn an_argument_is_added_to_ignore_changes_once() {
    let recipe = "ignore \"aws_instance\" {\n  argument = \"user_data\"\n}";
    let instance = |ignored: &str| {
        resource("aws_instance", &format!("ami = \"a\"\n\nlifecycle {{\n  ignore_changes = {ignored}\n}}"))
    };
    from_aws_2(recipe, &instance("all")).stays();
    from_aws_2(recipe, &instance("[user_data]")).stays();
    from_aws_2(recipe, &instance("[ami]")).gives(&instance("[user_data, ami]"));
    from_aws_2(recipe, &resource("aws_instance", "ami = \"a\"")).gives(&instance("[user_data]"));
}

#[test]
fn a_data_source_changes_its_type_with_its_references() {
    let recipes = "replace_type \"data.aws_subnet_ids\" {\n  new_type = \"aws_subnets\"\n}";
    let text = format!("data \"aws_subnet_ids\" \"a\" {{}}\n{}", output("data.aws_subnet_ids.a.ids"));
    from_aws_2(recipes, &text).rewrites(&[("aws_subnet_ids", "aws_subnets")]);
    from_aws_2(recipes, &(text + "data \"aws_subnets\" \"a\" {}\n")).stays();
}

#[test]
fn a_resource_that_changes_its_type_is_moved_or_imported() {
    let recipe = |state: &str| {
        format!("replace_type \"aws_simpledb_domain\" {{\n  new_type = \"aws_dynamodb_table\"\n  {state}\n}}")
    };
    let (old, new) = (resource("aws_simpledb_domain", "name = \"n\""), resource("aws_dynamodb_table", "name = \"n\""));
    let root = "\nprovider \"aws\" {\n  region = \"r\"\n}\n";
    from_aws_2(&recipe("state = \"import\""), &old).reporting("terraform import aws_dynamodb_table.a ID").gives(&new);
    let moved = format!("{new}\nmoved {{\n  from = aws_simpledb_domain.a\n  to   = aws_dynamodb_table.a\n}}\n");
    from_aws_2(&recipe("state = \"moved\""), &old).rewrites(&[(&old, &moved), (">= 1.0", ">= 1.8")]);
    let imported = format!("{new}\nimport {{\n  to = aws_dynamodb_table.a\n  id = \"n\"\n}}\n");
    from_aws_2(&recipe("state = \"import\"\n  import_id = old.name"), &(old.clone() + root))
        .reporting("terraform state rm aws_simpledb_domain.a")
        .rewrites(&[(&old, &imported), (">= 1.0", ">= 1.5")]);
}

#[test]
fn the_argument_that_chooses_a_new_type_goes_with_the_old_one() {
    let recipe = "replace_type \"data.aws_subnet_ids\" {\n  when = old.vpc_id == \"v\"\n  new_type = \"aws_subnets\"\n  take = \"vpc_id\"\n}";
    let data = |kind: &str, lines| resource(kind, lines).replace("resource", "data");
    from_aws_2(recipe, &data("aws_subnet_ids", "vpc_id = \"w\"")).stays();
    from_aws_2(recipe, &data("aws_subnet_ids", "tags   = {}\nvpc_id = \"v\"")).gives(&data("aws_subnets", "tags = {}"));
}

#[test]
fn blocks_become_the_objects_that_the_target_wants() {
    let pin = "terraform {\n  required_version = \">= 1.0\"\n  required_providers {\n    helm = {\n      source  = \"hashicorp/helm\"\n      version = \"~> 3.0\"\n    }\n  }\n}\n";
    let text = |lines| format!("{}{pin}", resource("helm_release", lines));
    trial(UPGRADE, &[], &text("set {\n  name = \"a\"\n}\n\ndynamic \"set\" {\n  for_each = var.values\n  content {\n    name  = set.key\n    value = set.value\n  }\n}\n\npostrender {\n  binary_path = \"p\"\n}"))
        .gives(&text("set = concat(\n  [\n    {\n      name = \"a\"\n    },\n  ],\n  [for set_key, set in var.values : {\n    name  = set_key\n    value = set\n  }],\n)\n\npostrender = {\n  binary_path = \"p\"\n}"));
}

#[test]
fn another_attribute_is_read_only_where_the_value_is_picked_from_that_type() {
    let recipe = r#"
reshape "aws_route" {
  take = ["instance_id"]
  write {
    network_interface_id = attribute_of(old.instance_id, "aws_instance.id", "primary_network_interface_id")
  }
  message = "Name the interface."
}"#;
    let route = |value: &str| resource("aws_route", &format!("instance_id = {value}"));
    for other in [
        "local.nat",
        "aws_spot_instance_request.n.id",
        "lower(aws_instance.n.id)",
        "local.on ? aws_instance.n.id : \"i-1\"",
    ] {
        from_aws_2(recipe, &route(other)).reporting("Name the interface.").stays();
    }
    for picked in [
        "aws_instance.n.id",
        "element(concat(aws_instance.n[*].id, [\"\"]), 0)",
        "local.on ? aws_instance.n[0].id : null",
    ] {
        from_aws_2(recipe, &route(picked))
            .rewrites(&[("instance_id =", "network_interface_id ="), (".id", ".primary_network_interface_id")]);
    }
}

#[test]
fn an_ignored_argument_follows_its_rewrite_though_the_pin_was_raised_first() {
    let recipes = r#"
rename "aws_flow_log" {
  names = { log_group_name = "log_destination" }
}
ignore "aws_flow_log" {
  when     = old.log_group_name != null
  argument = "log_destination"
}"#;
    let upgrading = |name| {
        let text = resource("aws_flow_log", &format!("{name} = local.group")) + &versions(NEW_PIN);
        trial(UPGRADE, &[("aws-6", recipes)], &text)
    };
    upgrading("log_destination").unchanged();
    upgrading("log_group_name").rewrites(
        "log_group_name = local.group",
        "log_destination = local.group\n\n  lifecycle {\n    ignore_changes = [log_destination]\n  }",
    );
}

#[test]
fn a_note_stands_at_each_block_that_it_concerns() {
    let recipe = "report \"aws_instance\" {\n  argument = \"key_name\"\n  level = \"note\"\n  message = \"Shown.\"\n}";
    let instance = |name: &str, line| resource("aws_instance", line).replace("\"a\"", &format!("\"{name}\""));
    let text = instance("a", "ami = 1") + &instance("b", "key_name = 1") + &instance("c", "key_name = 2");
    trial(UPGRADE, &[("aws-6", recipe)], &(text + &versions(OLD_PIN)))
        .noting("aws_instance.b: aws 6: Shown.")
        .noting("aws_instance.c: aws 6: Shown.")
        .noting("aws from 2 to 6")
        .rewrites(OLD_PIN, NEW_PIN);
}

#[test]
fn a_new_block_is_left_out_while_all_of_its_values_are_null() {
    let recipe = r#"
reshape "aws_instance" {
  take = ["cpu_core_count", "cpu_threads_per_core"]
  write {
    cpu_options {
      core_count       = old.cpu_core_count
      threads_per_core = old.cpu_threads_per_core
    }
  }
}"#;
    let code =
        |lines: &str| resource("aws_instance", lines) + &variable("cores", "null") + &variable("threads", "null");
    from_aws_2(recipe, &code("cpu_core_count       = var.cores\ncpu_threads_per_core = 2"))
        .gives(&code("cpu_options {\n  core_count       = var.cores\n  threads_per_core = 2\n}"));
    from_aws_2(recipe, &code("cpu_core_count       = var.cores\ncpu_threads_per_core = var.threads")).gives(&code(
        "dynamic \"cpu_options\" {\n  for_each = var.cores != null || var.threads != null ? [1] : []\n\n  content {\n    \
         core_count       = var.cores\n    threads_per_core = var.threads\n  }\n}",
    ));
}

#[test]
fn a_block_that_a_condition_asks_for_is_written_though_its_values_are_null() {
    let recipe = |settings: &str, block: &str| {
        format!(
            "reshape \"aws_instance\" {{\n  {settings}\n  take = [\"cpu_core_count\"]\n  write {{\n    {block}\n  }}\n}}"
        )
    };
    let code = |lines: &str| resource("aws_instance", lines) + &variable("cores", "null");
    let (before, content) = (code("cpu_core_count = var.cores"), "{ core_count = old.cpu_core_count }");
    from_aws_2(&recipe("when = old_major == 2", &format!("cpu_options {content}")), &before)
        .gives(&code("cpu_options {\n  core_count = var.cores\n}"));
    let dynamic = format!("dynamic \"cpu_options\" {{\n    for_each = range(1)\n    content {content}\n    }}");
    from_aws_2(&recipe("", &dynamic), &before).gives(&code(
        "dynamic \"cpu_options\" {\n  for_each = range(1)\n\n  content {\n    core_count = var.cores\n  }\n}",
    ));
}
