// Stand-ins for what the package uses of UnityEngine: enough to compile it, and to run its components
// on objects that are moved, scaled and turned about Y.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 one => new Vector3(1, 1, 1);
        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Distance(Vector3 a, Vector3 b) => (a + Scale(b, new Vector3(-1, -1, -1))).magnitude;
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;

        public static Quaternion LookRotation(Vector3 forward) =>
            new Quaternion { eulerAngles = { y = (float)Math.Atan2(forward.x, forward.z) / Mathf.Deg2Rad } };

        public static Vector3 operator *(Quaternion turn, Vector3 point)
        {
            float cos = (float)Math.Cos(turn.eulerAngles.y * Mathf.Deg2Rad);
            float sin = (float)Math.Sin(turn.eulerAngles.y * Mathf.Deg2Rad);
            return new Vector3(cos * point.x + sin * point.z, point.y, cos * point.z - sin * point.x);
        }
    }

    public struct Matrix4x4
    {
        internal Transform Of;

        public float determinant => Of.lossyScale.x * Of.lossyScale.y * Of.lossyScale.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => Of.TransformPoint(point);
    }

    public struct Color
    {
        public static Color blue, cyan, yellow;
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)(Math.PI / 180);

        public static float DeltaAngle(float from, float to) => (float)Math.IEEERemainder(to - from, 360);
    }

    public enum FindObjectsSortMode { InstanceID }

    public class Object
    {
        public static readonly List<Object> Scene = new List<Object>();

        public string name = "";

        public Object() { Scene.Add(this); }

        public static T FindAnyObjectByType<T>() where T : Object => Scene.OfType<T>().FirstOrDefault();
        public static T[] FindObjectsByType<T>(FindObjectsSortMode order) where T : Object => Scene.OfType<T>().ToArray();
    }

    public class Transform
    {
        public Vector3 position;
        public Vector3 lossyScale = Vector3.one;
        public Quaternion rotation;

        public Vector3 eulerAngles => rotation.eulerAngles;
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { Of = this };
        public Vector3 TransformPoint(Vector3 point) => position + rotation * Vector3.Scale(point, lossyScale);
    }

    // Components of one object share a transform, and all objects are children of any.
    public class Component : Object
    {
        public Transform transform = new Transform();

        public bool TryGetComponent<T>(out T found) where T : Component => (found = GetComponentInParent<T>()) != null;
        public T[] GetComponentsInChildren<T>() => Scene.OfType<T>().ToArray();
        public T GetComponentInParent<T>() where T : Component => Scene.OfType<T>().FirstOrDefault(it => it.transform == transform);
    }

    public class MonoBehaviour : Component
    {
        public bool isActiveAndEnabled = true;
    }

    public class Mesh : Object
    {
        public bool isReadable = true;
        public Vector3[] vertices;
        int[] indices;

        public int[] triangles { get { return indices.ToArray(); } set { indices = value; } }
    }

    public class MeshFilter : Component
    {
        public Mesh sharedMesh;
    }

    public class MeshRenderer : Component
    {
        public bool isPartOfStaticBatch;
    }

    public class TextAsset : Object
    {
        public byte[] bytes;
    }

    public static class Time
    {
        public static float deltaTime = 1f / 60;
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogWarning(object message) => Log(message);
        public static void LogException(Exception thrown, Object context) => Log(thrown.Message);
    }

    public static class Gizmos
    {
        public static Color color;
        public static int LinesDrawn;

        public static void DrawLine(Vector3 from, Vector3 to) => LinesDrawn++;
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when) { }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public class MinAttribute : Attribute
    {
        public MinAttribute(float least) { }
    }
}
