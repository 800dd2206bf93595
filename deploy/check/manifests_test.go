// Package check tests the Kubernetes manifests. It is a module of its own, so that
// gridtrace does not depend on Kubernetes.
package check

import (
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

func decoder(t *testing.T) runtime.Decoder {
	t.Helper()
	scheme := runtime.NewScheme()
	kinds := runtime.NewSchemeBuilder(appsv1.AddToScheme, autoscalingv2.AddToScheme, corev1.AddToScheme, policyv1.AddToScheme)
	if err := kinds.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	return serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
}

func TestDecodingIsStrict(t *testing.T) {
	if _, err := runtime.Decode(decoder(t), []byte("apiVersion: v1\nkind: Service\nspec:\n  clusterIp: None\n")); err == nil {
		t.Error("a misspelt field is accepted")
	}
}

func TestManifestsDecodeAndFitTogether(t *testing.T) {
	var (
		deployment appsv1.Deployment
		service    corev1.Service
		autoscaler autoscalingv2.HorizontalPodAutoscaler
		budget     policyv1.PodDisruptionBudget
	)
	objects := map[string]runtime.Object{
		"deployment.yaml": &deployment, "service.yaml": &service, "autoscaler.yaml": &autoscaler, "disruption-budget.yaml": &budget,
	}
	if files, err := os.ReadDir("../kubernetes"); len(files) != len(objects) {
		t.Fatalf("found %v, %v", files, err)
	}
	for name, object := range objects {
		text, err := os.ReadFile(filepath.Join("../kubernetes", name))
		if err == nil {
			err = runtime.DecodeInto(decoder(t), text, object)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	pod := deployment.Spec.Template
	container := pod.Spec.Containers[0]
	port := container.Ports[0].ContainerPort
	env := map[string]string{}
	for _, variable := range container.Env {
		env[variable.Name] = variable.Value
	}
	// A value that is missing or malformed gives 0, which the claims refuse.
	age, _ := time.ParseDuration(env["GRIDTRACE_MAX_CONNECTION_AGE"])
	budgetMiB, _ := strconv.Atoi(env["GRIDTRACE_MEMORY_MIB"])
	limitMiB := float64(container.Resources.Limits.Memory().Value()) / (1 << 20)
	for claim, holds := range map[string]bool{
		"the deployment selects its pods": reflect.DeepEqual(deployment.Spec.Selector.MatchLabels, pod.Labels),
		"the service selects them":        reflect.DeepEqual(service.Spec.Selector, pod.Labels),
		"the budget selects them":         reflect.DeepEqual(budget.Spec.Selector.MatchLabels, pod.Labels),
		"the autoscaler scales them":      autoscaler.Spec.ScaleTargetRef.Name == deployment.Name && !container.Resources.Requests.Cpu().IsZero(),
		"the service reaches their port":  service.Spec.Ports[0].TargetPort.StrVal == container.Ports[0].Name,
		"browsers reach the HTTP listener": service.Spec.Ports[1].TargetPort.StrVal == container.Ports[1].Name &&
			env["GRIDTRACE_HTTP_LISTEN"] == ":"+strconv.Itoa(int(container.Ports[1].ContainerPort)),
		"both probes use gRPC":             container.ReadinessProbe.GRPC.Port == port && container.LivenessProbe.GRPC.Port == port,
		"they do not run as root":          *pod.Spec.SecurityContext.RunAsNonRoot,
		"their peak memory fits the limit": budgetMiB > 0 && 1.15*float64(budgetMiB)+32 <= limitMiB,
		"clients soon find added pods":     age > 0 && age <= 5*time.Minute,
		"they have 10 s to stop":           *pod.Spec.TerminationGracePeriodSeconds > 10,
	} {
		if !holds {
			t.Errorf("it is not true that %s", claim)
		}
	}
}
