using UnityEngine;

namespace Navkiln
{
    // Unity's coordinates pass unchanged.
    public partial struct Vec3
    {
        public static implicit operator Vec3(Vector3 point) => new Vec3(point.x, point.y, point.z);

        public static implicit operator Vector3(Vec3 point) => new Vector3((float)point.X, (float)point.Y, (float)point.Z);
    }
}
