using System;
using UnityEngine;

namespace Navkiln
{
    /// <summary>An upright box that is carved out of a surface, and follows this object.</summary>
    public sealed class NavkilnObstacle : MonoBehaviour
    {
        [Tooltip("Unset, it is the first that the scene has.")]
        public NavkilnSurface surface;

        public Vector3 centre;
        public Vector3 size = Vector3.one;

        [Tooltip("With an area type, it marks the ground instead.")]
        public string area = "";

        [Tooltip("It is carved again once a corner has moved this far.")]
        [Min(0)] public float tolerance = 0.1f;

        readonly string editName = "obstacle-" + Guid.NewGuid();
        bool isCarved;
        Vector3 carvedCentre, carvedSize;
        float carvedYaw;

        void OnEnable()
        {
            if (surface == null) surface = FindAnyObjectByType<NavkilnSurface>();
            if (surface == null) throw new InvalidOperationException($"the obstacle {name} needs a NavkilnSurface in the scene");
            if (surface.World != null) LateUpdate();
        }

        void LateUpdate()
        {
            if (surface == null || !surface.IsOpen) return;
            Vector3 middle = transform.TransformPoint(centre);
            Vector3 scaled = Vector3.Scale(size, transform.lossyScale);
            scaled = new Vector3(Math.Abs(scaled.x), Math.Abs(scaled.y), Math.Abs(scaled.z));
            if (scaled.x * scaled.y * scaled.z == 0)
            {
                OnDisable(); // it has no size, as at the start of an animation
                return;
            }
            float yaw = transform.eulerAngles.y;
            float swing = Math.Abs(Mathf.DeltaAngle(carvedYaw, yaw)) * Mathf.Deg2Rad * scaled.magnitude / 2;
            float moved = Vector3.Distance(middle, carvedCentre) + Vector3.Distance(scaled, carvedSize) / 2 + swing;
            if (isCarved && moved <= tolerance) return;

            surface.World.AddBox(editName, middle, scaled, yaw, area);
            isCarved = true;
            carvedCentre = middle;
            carvedSize = scaled;
            carvedYaw = yaw;
        }

        void OnDisable()
        {
            if (isCarved && surface != null && surface.IsOpen) surface.World.Remove(editName);
            isCarved = false;
        }
    }
}
