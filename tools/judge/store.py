"""The mock's S3 and DynamoDB as a backend uses them, reached without Terraform."""

import json
import re
import urllib.parse
import urllib.request
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Store:
    url: str

    def create_bucket(self, bucket: str) -> None:
        self._ask("s3", "PUT", bucket)

    def create_lock_table(self, name: str) -> None:
        table = {
            "TableName": name,
            "BillingMode": "PAY_PER_REQUEST",
            "KeySchema": [{"AttributeName": "LockID", "KeyType": "HASH"}],
            "AttributeDefinitions": [{"AttributeName": "LockID", "AttributeType": "S"}],
        }
        self._ask("dynamodb", "POST", "", json.dumps(table).encode(), "DynamoDB_20120810.CreateTable")

    def states(self, bucket: str) -> dict[str, Any]:
        """Every object in the bucket, by its key."""
        keys = re.findall(r"<Key>(.*?)</Key>", self._ask("s3", "GET", bucket).decode())
        return {
            key: json.loads(self._ask("s3", "GET", f"{bucket}/{urllib.parse.quote(key)}")) for key in keys
        }

    def _ask(
        self, service: str, method: str, path: str, body: bytes | None = None, action: str = ""
    ) -> bytes:
        # The mock checks no signature, but routes by this header.
        headers = {
            "Authorization": f"AWS4-HMAC-SHA256 Credential=test/20200101/us-east-1/{service}/aws4_request"
        }
        if action:
            headers |= {"X-Amz-Target": action, "Content-Type": "application/x-amz-json-1.0"}
        request = urllib.request.Request(f"{self.url}/{path}", body, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return bytes(answer.read())

    @property
    def env(self) -> dict[str, str]:
        """Sends every call of a current AWS SDK to the mock."""
        return {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_ENDPOINT_URL": self.url}
