package io.holdfast.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.holdfast.timeline.State;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All names here are made up. */
class RedactorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dial tcp 10.1.2.3:6443 and 10.1.2.4, then 10.1.2.3. | dial tcp address-1:6443 and address-2, then address-1.
          [fd00:12::8]:443 and 2001:db8:0:0:0:0:0:1 | [address-2]:443 and address-1
          link 52:54:00:AB:cd:01 is down | link address-1 is down
          quoted\\n10.1.2.3 and %2F10.1.2.3 | quoted\\naddress-1 and %2Faddress-1
          pod etcd-ip-10-1-2-3.ec2.internal on ip-10-1-2-3 | pod etcd-node-1 on node-1
          ip-10-1-2-3ec2internal-debug-c4lx5 on ip-10-1-2-3.ec2.internal | node-1-debug-c4lx5 on node-1
          aws_secret_access_key = Abc123xyz, again Abc123xyz | aws_secret_access_key = token-1, again token-1
          oc login -u kubeadmin -p Ab-cd-12 | oc login -u kubeadmin -p token-1
          https://hooks.chat.com/services/T01/B02/abc123 | https://host-1.example/services/token-1
          mac:52:54:00:7a:bc:e1 addr:fd77:abcd:3::9: timeout | mac:address-1 addr:address-2: timeout
          52-54-00-7A-BC-DF 5254.007a.bce0 10-7-5-5.app.pod | address-2 address-3 address-1.app.pod
          node/box1.acme.corp has NODE_box1_acme_corp_IP | node/node-1 has NODE_node-1_IP
          dc=acme,dc=corp login=jo%40acme.com | host-1.example login=user-1@mail.example
          nodes "wrenbox, finchbox" not ready | nodes "node-2, node-1" not ready
          node "bigbox" is not ready: see dns-bigbox | node "node-1" is not ready: see dns-node-1
          installer-7-rack4a failed on RACK4A | installer-7-node-1 failed on node-1
          shop-x7k2p-master-0 of shop | master-node-1 of cluster-1
          https://api.shop.acme.corpnet:6443/readyz in shop | https://api.host-1.example:6443/readyz in cluster-1
          oauth-openshift.apps.shop.acme.com, till.apps.shop.acme.com | oauth-openshift.apps.host-1.example, host-2.example
          pulling mirror.acme.de/ocp, or nexus:5000/ocp | pulling host-1.example/ocp, or host-2.example:5000/ocp
          dumps/db.acme.com.tar.gz!/nodes/worker-3.yaml | dumps/host-1.example.tar.gz!/nodes/worker-node-1.yaml
          gs://bucket/logs/ci-op-a1b2c3d4/7 | gs://bucket/logs/cluster-1/7
          id 3F2504E0-4f89-41d3-9a0c-0305e82c3301 | id 00000000-0000-0000-0000-000000000001
          ask jo.doe+ops@acme.co.uk | ask user-1@mail.example
          Bearer abcDEF123456 or sha256~Ab_c-d | Bearer token-1 or token-2
          http://jo:p@ss@proxy.acme.com?token=abcdef&x=1 | http://token-2@host-1.example?token=token-1&x=1
          {"auth":"am86cHc="} password: hunter22 | {"auth":"token-1"} password: token-2
          arn:aws:iam::123456789012:role/x on i-0123456789abcdef0 | arn:aws:iam::id-1:role/x on id-2
          cannot reach 10.1.2... | cannot reach ...
          node "bigbox" and bigb ... gbox at 10.1.2.3 ... 2.3 | node "node-1" and  ...  at address-1 ...
          """)
  void replaces(String text, String expected) {
    assertEquals(expected, new Redactor().redact(text).strip());
    assertEquals(expected, new Redactor().redact(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "4.21.0, 4.18.0-0.ci.test-2026-03-01-100000, widget.v1.2.3.4, 5.14.0-284.25.1.el9",
        "at 10:47:31 on 127.0.0.1:2379 and [::1]:80",
        "Deployment_Bad::Route_Error and Face::Add",
        "routes.route.openshift.io, quay.io/x, https://access.redhat.com/solutions/1",
        "https://api.openshift-apiserver.svc:443 and must-gather.local.123/timestamp",
        "pool master has rendered-master-0a1b and 99-worker-ssh; node master is ready",
        "invalid token: expired; secret \"serving-cert\" not found",
        "upgrade.go:189, time.Local, periodic-release-master-ci-4.18"
      })
  void keeps(String text) {
    assertEquals(text, new Redactor().redact(text));
  }

  @Test
  void aMessageThatWasCutLosesItsLastWord() {
    String cut = State.truncate("x".repeat(4088) + " 10.11.12.13");
    assertEquals("x".repeat(4088) + " ", new Redactor().redact(cut));
  }

  @Test
  void aNodeThatIsNamedLikeAStandInIsNotMergedWithAnother() {
    assertEquals(
        List.of("node/node-1", "node/node-2"),
        new Redactor().redact(List.of("node/node-1", "node/rack4a")));
  }

  private static final class Holder {
    private final String text = String.valueOf("10.1.2.3".toCharArray());

    @Override
    public String toString() {
      return text;
    }
  }

  @Test
  void aPartThatCannotBeCopiedIsNotShown() {
    assertThrows(IllegalStateException.class, () -> new Redactor().redact(List.of(new Holder())));
  }
}
