terraform {
  required_version = ">= 1.0"

  required_providers {
    # held back for the old API
    heroku = {
      source  = "heroku/heroku"
      version = "~> 2.5"
    }
    docker = {
      source = "kreuzwerker/docker"
    }
  }
}

resource "heroku_app" "shop" {
  name   = "shop"
  region = "eu"
}

resource "docker_volume" "pages" {}
